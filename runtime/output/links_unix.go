//go:build unix

package output

import (
	"io/fs"
	"syscall"
)

// hasOtherNames reports whether a file has more than one hard link.
func hasOtherNames(file fs.FileInfo) bool { return file.Sys().(*syscall.Stat_t).Nlink > 1 }
