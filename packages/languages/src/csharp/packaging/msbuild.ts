// The properties and items of a project, from its own file and those that it imports. Conditions are not evaluated.
import { folderOf, followPath, getOrCreate, withSlashes } from "@vital/model";
import type { PackageFiles } from "../../profiles/ecosystem.ts";
import { parsed, pathsUp } from "../../projects/package-files.ts";
import { filled } from "../../projects/placeholders.ts";
import { elementsIn, textAt, textOf, type XmlNode, type XmlParser } from "../../projects/xml.ts";

export interface Item {
  kind: string;
  name: string;
  /** Whether it only changes an item that is stated elsewhere. */
  isUpdate: boolean;
  version?: string;
  file: string;
}

export interface Evaluated {
  /** By a name in lower case. Undefined if it is not set, or if that depends on a condition. */
  property(name: string): string | undefined;
  items: Item[];
}

const PLACEHOLDER = /\$\(([\w.-]+)\)/g;
const IF_UNSET = /^\s*'\$\(([\w.-]+)\)'\s*==\s*''\s*$/;
const FILE_ABOVE = /GetPathOfFileAbove\(\s*'?([\w.]+)|GetDirectoryNameOfFileAbove\(.*[\\/]([\w.]+)$/;
const UNKNOWN = "$?";

export const attributeOf = (node: XmlNode, name: string): string => node.getAttribute?.(name)?.trim() ?? "";

/** Metadata may be an attribute or an element. */
const metadataOf = (node: XmlNode, name: string): string =>
  attributeOf(node, name) || attributeOf(node, name.toLowerCase()) || textAt(node, name);

export function evaluator(files: PackageFiles, parse: XmlParser): (project: string) => Evaluated | undefined {
  const documents = new Map<string, XmlNode | undefined>();
  const documentAt = (path: string): XmlNode | undefined =>
    getOrCreate(documents, path, () => parsed(files, path, "XML", (text) => parse(text, "Project", true)));
  const nearest = (folder: string, name: string): string => pathsUp(folder, name).find(documentAt) ?? "";

  const importedBy = (file: string, written: string): string => {
    const [, byPath, byFolder = byPath] = FILE_ABOVE.exec(written) ?? [];
    if (byFolder) return nearest(folderOf(folderOf(file)), byFolder);
    return followPath(folderOf(file), withSlashes(written.replace("$(MSBuildThisFileDirectory)", ""))) ?? "";
  };

  return (project) => {
    if (!documentAt(project)) return undefined;
    const properties = new Map<string, string>();
    const items: Item[] = [];
    const seen = new Set<string>();

    const setProperty = (node: XmlNode, group: XmlNode): void => {
      const name = node.nodeName.toLowerCase();
      const condition = attributeOf(node, "Condition") || attributeOf(group, "Condition");
      const isDefault = IF_UNSET.exec(condition)?.[1]?.toLowerCase() === name;
      if (isDefault && properties.has(name)) return;
      const isDisputed = condition && properties.has(name) && properties.get(name) !== textOf(node);
      properties.set(name, isDisputed ? UNKNOWN : textOf(node));
    };
    const addItem = (node: XmlNode, file: string): void => {
      const [included, updated] = [attributeOf(node, "Include"), attributeOf(node, "Update")];
      const version = metadataOf(node, "VersionOverride") || metadataOf(node, "Version");
      for (const name of (included || updated).split(";")) {
        items.push({ kind: node.nodeName, name: name.trim(), isUpdate: !included, version, file });
      }
    };
    const visit = (node: XmlNode, file: string): void => {
      for (const child of elementsIn(node)) {
        if (child.nodeName === "Import") load(importedBy(file, attributeOf(child, "Project")));
        else if (node.nodeName === "PropertyGroup") setProperty(child, node);
        else if (/^(Global)?Package(Reference|Version)$/.test(child.nodeName)) addItem(child, file);
        else if (/^((Property|Item|Import)Group|Choose|When|Otherwise)$/.test(child.nodeName)) visit(child, file);
      }
    };
    const load = (file: string): void => {
      const document = seen.has(file) ? undefined : documentAt(file);
      seen.add(file);
      if (document) visit(document, file);
    };

    const above = (name: string): string => nearest(folderOf(project), `Directory.${name}`);
    for (const file of [above("Build.props"), above("Packages.props"), project, above("Build.targets")]) load(file);
    const fill = (text = ""): string | undefined =>
      filled(text, PLACEHOLDER, (name) => properties.get(name.toLowerCase())) || undefined;
    return {
      property: (name) => fill(properties.get(name)),
      items: items.map((item) => ({ ...item, version: item.version ? (fill(item.version) ?? UNKNOWN) : undefined })),
    };
  };
}
