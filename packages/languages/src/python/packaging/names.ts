/** As PEP 503 has it. */
export const normalize = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

export const REQUIREMENTS = /(^|\/)(([\w.-]*[-_.])?(requirements|constraints)[\w.-]*|requirements\/[\w.-]+)\.(txt|in)$/;

export const LOCKS = /(^|\/)((uv|poetry|pdm|Pipfile)\.lock|pylock\.([\w-]+\.)?toml)$/;

/** Poetry takes a bare version for an exact one. */
export const EXACT_RANGE = /^={0,3} *v?(\d[\w.!+-]*)$/;
