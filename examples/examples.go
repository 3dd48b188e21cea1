// Package examples embeds the scripts that hzsh learn and the browser shell run, so
// that an installed binary has them in any folder.
package examples

import "embed"

// Files holds the examples, and the course under lessons/.
//
//go:embed *.star lessons/*.star
var Files embed.FS
