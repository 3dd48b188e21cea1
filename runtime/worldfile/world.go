package worldfile

import (
	"fmt"
)

// A world file starts with a line of text that gives the format's version. A
// gzip stream of records follows, each a 32-bit length and a tree of NBT: the
// header, and then each chunk that may differ from the source's.
//
// Version 2 added to the header the packs, whether the dimension has a sky, and
// for a save its relative path and the stamps of its region files.
const (
	worldExtension = ".hzw"
	signature      = "hzsh world %d\n"
	worldVersion   = 2

	// maxWorldMemory bounds what a file's chunks take once they are read, which
	// may be thousands of times the file's size.
	maxWorldMemory = 768 << 20
)

var errWorldTooLarge = fmt.Errorf("the changed chunks take more than the limit of %d MiB", maxWorldMemory>>20)

// IsWorld reports whether path has the extension of a world file, .hzw.
func IsWorld(path string) bool { return extension(path) == worldExtension }
