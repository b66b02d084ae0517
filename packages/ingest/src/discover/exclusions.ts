const PRIVATE_KEY = /^\s*-----BEGIN [A-Z0-9 ]*PRIVATE KEY/;

export const SECRET = "secrets: key and .env files are never stored";

export const CREDENTIALS = "secrets: files of credentials are never stored";

export const GENERATED = "generated";

export const isPrivateKey = (text: string): boolean => PRIVATE_KEY.test(text.slice(0, 200));
