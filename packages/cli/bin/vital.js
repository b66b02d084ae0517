#!/usr/bin/env node
// npm links a workspace's command into node_modules/.bin, but not the root package's own.
import "../../../dist/js/cli.js";
