// Package quiet silences the standard logger, which hzsh does not use.
//
// Under ulimit -v, Starlark logs a harmless line about addresses as it is
// initialised. Only a package that imports little is initialised before it.
package quiet

import (
	"io"
	"log"
)

func init() { log.SetOutput(io.Discard) }
