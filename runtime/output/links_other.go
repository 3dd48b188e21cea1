//go:build !unix

package output

import "io/fs"

// hasOtherNames cannot tell here. Replacing one name of a file leaves the others as they were.
func hasOtherNames(fs.FileInfo) bool { return false }
