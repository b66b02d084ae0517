import { render } from "preact";

render(<h1>Vital</h1>, document.body);
