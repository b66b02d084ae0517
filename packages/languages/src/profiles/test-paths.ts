/** The conventions for the paths of tests that all languages share. */
export const TEST_PATH =
  /(^|\/)(tests?|testing|testdata|__tests__|specs?|e2e|fixtures?)\/|(^|\/)test_[^/]*$|[._](test|spec)\.\w+$/;
