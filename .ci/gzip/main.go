// Gzip compresses its input. A machine's own gzip or zlib may give other bytes
// than the next machine's; this one's depend only on the Go toolchain.
package main

import (
	"compress/gzip"
	"io"
	"log"
	"os"
)

func main() {
	w, err := gzip.NewWriterLevel(os.Stdout, gzip.BestCompression)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := io.Copy(w, os.Stdin); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
}
