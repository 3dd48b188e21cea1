// Package examples embeds the scripts that hzsh learn runs, so that an installed
// binary has them in any folder.
package examples

import "embed"

// Files holds tour.star, and the course under lessons/.
//
//go:embed tour.star lessons/*.star
var Files embed.FS
