#!/bin/sh
# blocks.sh LANGUAGE PAGE: prints the page's code blocks in that language.
awk -v start="\`\`\`$1" '$0 == "```" { inside = 0 } inside; $0 == start { inside = 1 }' "$2"
