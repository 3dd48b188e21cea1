// Shrink reads a WebAssembly module from Go's linker, and writes it gzipped.
//
// A machine's own gzip or zlib may give other bytes than the next machine's;
// these depend only on the Go toolchain.
package main

import (
	"compress/gzip"
	"io"
	"log"
	"os"
)

func main() {
	if err := shrink(os.Stdout, os.Stdin); err != nil {
		log.Fatal(err)
	}
}

func shrink(out io.Writer, in io.Reader) error {
	module, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	module, err = joinData(module)
	if err != nil {
		return err
	}
	w, err := gzip.NewWriterLevel(out, gzip.BestCompression)
	if err != nil {
		return err
	}
	if _, err := w.Write(module); err != nil {
		return err
	}
	return w.Close()
}
