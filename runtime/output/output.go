// Package output is the one way in which hzsh writes to a path that a user names.
//
// A file is written whole or not at all, and never:
//
//   - inside a save of the game's
//   - over a read-only file
//   - over an input of the same run, by whatever path or link, unless told to
//
// Package pack adds to that for packs, which replace only what hzsh wrote.
package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/runtime/atomicfile"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/suggest"
)

// ErrInput is wrapped by the one refusal that Target.Overwrite lifts.
var ErrInput = errors.New("an input of this run")

// A Target is a path to write to.
type Target struct {
	Path      string
	Overwrite bool // even an input may be replaced
	Edit      bool // a script writes text, and so may replace a file whose text it asked for

	run *Run
}

// Extension returns that of the path, in lower case.
func (t Target) Extension() string { return strings.ToLower(filepath.Ext(t.Path)) }

// CheckExtension refuses a path that has none of the given extensions.
func (t Target) CheckExtension(known ...string) error {
	if slices.Contains(known, t.Extension()) {
		return nil
	}
	return fmt.Errorf("got %q, want a name that ends in %s", t.Path, suggest.Alternatives(known))
}

// Check says why the file may not be written, if it may not. Calling it before
// long work spares that work.
func (t Target) Check() error { return t.check([]string{t.Path}) }

// check is for a write that replaces some files, which need not exist.
func (t Target) check(replaced []string) error {
	if t.Path == "" {
		return errors.New("got an empty path, want one to write to")
	}
	if save := anvil.Enclosing(hostfs.Disk, hostfs.Disk.Resolve(t.Path)); save != "" {
		return fmt.Errorf("%s: got a path inside the save %s, want one outside: saves are only read", t.Path, save)
	}
	var reads error // is named last, since it is the one that can be overridden
	for _, path := range replaced {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() && anvil.Enclosing(hostfs.Disk, path) != "" {
			return fmt.Errorf("cannot write %s: that would delete the save %s", t.Path, path)
		}
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		subject := path
		if path == t.Path {
			subject = "it"
		}
		if isReadOnly(path, info) {
			return fmt.Errorf("cannot write %s: %s is read-only", t.Path, subject)
		}
		if reads == nil && !t.Overwrite && t.run.hasRead(path, info, t.Edit) {
			reads = fmt.Errorf("cannot write %s: %s is %w; choose another path", t.Path, subject, ErrInput)
		}
	}
	return reads
}

// isReadOnly has to ask, because a rename would replace the file all the same.
func isReadOnly(path string, info fs.FileInfo) bool {
	if info.Mode().Perm()&0o222 == 0 {
		return true // even for an administrator
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		file.Close()
	}
	return errors.Is(err, fs.ErrPermission)
}

// Write creates or replaces the file with what fill writes, and makes any missing
// folders. A replaced file keeps its permissions, and a link is followed.
func (t Target) Write(fill func(io.Writer) error) error {
	if err := t.Check(); err != nil {
		return err
	}
	return t.done(atomicfile.Write(t.Path, fill))
}

// WriteBytes is Write for data that is already in memory.
func (t Target) WriteBytes(data []byte) error {
	if err := t.Check(); err != nil {
		return err
	}
	return t.done(atomicfile.WriteBytes(t.Path, data))
}

// WriteFolder creates a folder, which must be new or empty.
func (t Target) WriteFolder(contents atomicfile.Contents) error {
	if err := t.Check(); err != nil {
		return err
	}
	return t.done(atomicfile.WriteDir(t.Path, contents))
}

// ReplaceIn replaces some of the files and folders at the top of a folder by
// contents, which must have no others. The rest of the folder stays.
func (t Target) ReplaceIn(names []string, contents atomicfile.Contents) error {
	var replaced []string
	for _, name := range names {
		err := filepath.WalkDir(filepath.Join(t.Path, name), func(path string, _ fs.DirEntry, err error) error {
			replaced = append(replaced, path)
			return err
		})
		if errors.Is(err, fs.ErrPermission) {
			return fmt.Errorf("cannot write %s: %w", t.Path, err)
		}
	}
	if err := t.check(replaced); err != nil {
		return err
	}
	if err := atomicfile.ReplaceIn(t.Path, names, contents); err != nil {
		return err
	}
	for _, name := range names {
		t.run.wrote(filepath.Join(t.Path, name))
	}
	return nil
}

func (t Target) done(err error) error {
	if err == nil {
		t.run.wrote(t.Path)
	}
	return err
}
