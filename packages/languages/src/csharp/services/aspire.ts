// The names that an Aspire host gives its projects, by which they then reach one another.
import { baseName, type Framework, type Rule, withSlashes } from "@vital/model";

const nameProject: Rule = (call) => {
  const [name, path] = [call.value("name", 0), call.value("projectPath", 1)];
  const type = call.typeArguments()[0]?.name.replace(/.*\./, "");
  const project = type ?? (path?.kind === "text" ? baseName(withSlashes(path.text)).replace(/\.csproj$/, "") : "");
  if (name?.kind === "text" && project) call.wire({ is: "name", name: name.text, sameAs: [project] });
};

export const aspire: Framework = {
  methods: { "AddProject AddCSharpApp AddNpmApp AddViteApp AddJavaScriptApp AddPythonApp": nameProject },
  types: {
    DistributedApplication: {
      CreateHttpClient: (call) => ({ type: "HttpClient", id: call.id, path: `http://${call.value(0)?.text}` }),
    },
  },
};
