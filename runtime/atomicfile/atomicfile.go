// Package atomicfile writes a file or a folder under a temporary name and then
// renames it, so that a failure or a full disk leaves nothing half-written.
//
// It asks no questions, and so is only for hzsh's own files, such as the shell's
// history. What a user names goes through package output.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hzsh/worldgen/hostfs"
)

// Write creates or replaces the file at path with what fill writes, making
// missing parent folders. The writer is buffered. A replaced file keeps its
// permissions, a symbolic link is followed, and a device or pipe is written
// in place.
func Write(path string, fill func(io.Writer) error) error {
	return withParents(path, func(w *writing) error { return w.file(fill) })
}

// WriteBytes is Write for data that is already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// withParents makes the folders that path needs, and takes them away again if
// write fails.
func withParents(path string, write func(*writing) error) error {
	target := hostfs.Disk.Resolve(path)
	w := begin(target, missingParents(target))
	err := w.step(func() error { return os.MkdirAll(filepath.Dir(target), 0o777) })
	if err == nil {
		err = write(w)
	}
	w.end()
	return describe(path, err)
}

// missingParents returns the folders above target that do not exist, innermost first.
func missingParents(target string) (missing []string) {
	for dir := filepath.Dir(target); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

func (w *writing) file(fill func(io.Writer) error) error {
	old, statErr := os.Stat(w.target)
	if statErr == nil && !old.Mode().IsRegular() {
		device, err := os.OpenFile(w.target, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return fillFile(device, fill)
	}
	var file *os.File
	err := w.step(func() (err error) {
		file, err = os.OpenFile(w.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		return err
	})
	if err != nil {
		return err
	}
	if err := fillFile(file, fill); err != nil {
		return err
	}
	return w.step(func() error {
		if statErr == nil {
			if err := os.Chmod(w.temp, old.Mode().Perm()); err != nil {
				return err
			}
		}
		return os.Rename(w.temp, w.target)
	})
}

// fillFile closes the file too.
func fillFile(file *os.File, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(file, 64<<10)
	err := fill(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	return cmp.Or(err, file.Close())
}

const tempPrefix = ".hzsh-"

// sibling returns an unused name in path's folder: a rename cannot cross file systems.
func sibling(path string) string {
	return filepath.Join(filepath.Dir(path), tempPrefix+rand.Text()[:12]+".tmp")
}

// describe names the path that the user gave, in place of the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok && (cause == err || strings.Contains(cause.Path, tempPrefix)) {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
