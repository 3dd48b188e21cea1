// Tally reads the output of go test -json, prints what went wrong, and ends
// with a count. A skipped test counts as failed, for in CI nothing that a test
// needs should be missing.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
)

// A subject is a test, or with no Test, a whole package.
type subject struct{ Package, Test string }

type event struct {
	subject
	Action, Output string
	Elapsed        float64
}

type tally struct {
	output         map[subject][]string
	blamed         map[string]bool // packages with a failed test
	passed, failed int
}

func main() {
	t := tally{output: map[subject][]string{}, blamed: map[string]bool{}}
	for events := json.NewDecoder(os.Stdin); ; {
		var e event
		if err := events.Decode(&e); err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		t.add(e)
	}
	fmt.Printf("%d passed, %d failed\n", t.passed, t.failed)
	if t.failed > 0 || t.passed == 0 {
		os.Exit(1)
	}
}

func (t *tally) add(e event) {
	switch {
	case e.Action == "build-output":
		fmt.Print(e.Output)
	case e.Action == "output":
		t.output[e.subject] = append(t.output[e.subject], e.Output)
	case e.Action == "pass" && e.Test == "":
		fmt.Printf("ok  \t%s\t%.1fs\n", e.Package, e.Elapsed)
	case e.Action == "pass":
		t.passed++
		delete(t.output, e.subject)
	case e.Action == "fail" && e.Test == "":
		t.failPackage(e.subject)
	case e.Action == "fail", e.Action == "skip" && e.Test != "":
		t.failed++
		t.flush(e.subject)
		t.blamed[e.Package] = true
	}
}

// failPackage also shows the tests that never ended, as after a timeout. The
// package itself counts as a failure only if none of its tests has.
func (t *tally) failPackage(pkg subject) {
	for s := range t.output {
		if s.Package == pkg.Package && s != pkg {
			t.flush(s)
		}
	}
	t.flush(pkg)
	if !t.blamed[pkg.Package] {
		t.failed++
	}
}

func (t *tally) flush(s subject) {
	fmt.Print(strings.Join(t.output[s], ""))
	delete(t.output, s)
}
