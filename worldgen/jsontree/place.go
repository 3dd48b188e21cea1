package jsontree

import (
	"bytes"
	"fmt"
	"sync"
	"unicode/utf8"
)

// A Source is the text of one file.
type Source struct {
	Name string // as shown to users
	Text []byte // UTF-8, without a byte-order mark
	// Asides are the comments, and any text after the value, that ParseLenient passed over.
	Asides []Place

	reread  sync.Once
	written *Node // the file as written, once a Path is asked for
}

// A Place is a point in a Source. The zero Place is nowhere: the value was
// made by a script or by hzsh.
type Place struct {
	Source *Source
	Offset int
}

// Known reports whether p lies in a file.
func (p Place) Known() bool { return p.Source != nil }

// File returns the file's name, or "" for the zero Place.
func (p Place) File() string {
	if !p.Known() {
		return ""
	}
	return p.Source.Name
}

// LineColumn counts from 1, and columns in characters. The zero Place gives 0, 0.
func (p Place) LineColumn() (line, column int) {
	if !p.Known() {
		return 0, 0
	}
	before := p.Source.Text[:p.Offset]
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[p.lineStart():]) + 1
}

// LineText returns the line that holds p, without its ending.
func (p Place) LineText() string {
	if !p.Known() {
		return ""
	}
	line, _, _ := bytes.Cut(p.Source.Text[p.lineStart():], []byte("\n"))
	return string(bytes.TrimSuffix(line, []byte("\r")))
}

func (p Place) lineStart() int { return bytes.LastIndexByte(p.Source.Text[:p.Offset], '\n') + 1 }

// String gives file:line:column, or "" for the zero Place.
func (p Place) String() string {
	if !p.Known() {
		return ""
	}
	line, column := p.LineColumn()
	return fmt.Sprintf("%s:%d:%d", p.Source.Name, line, column)
}
