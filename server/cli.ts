#!/usr/bin/env node
// Scripts and process managers start Coinop by this path.
import '../cli/main.ts';
