/** HTML's and SVG's, and Vue's own. A script may have a name like one of these, and the tag is still no component. */
export const ELEMENTS: ReadonlySet<string> = new Set(
  `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite code col colgroup
   data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head
   header hgroup hr html i iframe img input ins kbd label legend li link main map mark math menu meta meter nav noscript
   object ol optgroup option output p picture pre progress q rp rt ruby s samp script section select small source span
   strong style sub summary sup table tbody td textarea tfoot th thead time title tr track u ul var video wbr
   svg animate circle clipPath defs desc ellipse filter foreignObject g image line linearGradient marker mask metadata
   path pattern polygon polyline radialGradient rect set stop switch symbol text textPath tspan use view
   template slot component Component`.split(/\s+/),
);
