// Package atomicfile writes a file or a folder under a temporary name and then
// renames it, so that a failure or a full disk leaves nothing half-written.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write creates or replaces the file at path with what fill writes, making
// missing parent folders. The writer is buffered. A replaced file keeps its
// permissions, a symbolic link is followed, and a device or pipe is written
// in place.
func Write(path string, fill func(io.Writer) error) error {
	return withParents(path, func(target string) error { return writeFile(target, fill) })
}

// WriteBytes is Write for data that is already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteDir creates the folder at path with what fill puts in dir. It refuses
// a path that exists, unless that is an empty folder.
func WriteDir(path string, fill func(dir string) error) error {
	entries, err := os.ReadDir(path)
	if len(entries) > 0 {
		err = errors.New("the folder exists and is not empty")
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return describe(path, err)
	}
	return ReplaceDir(path, fill)
}

// ReplaceDir is WriteDir, except that a folder at path is deleted once its
// replacement is in place. The caller must know that the folder is its own.
func ReplaceDir(path string, fill func(dir string) error) error {
	return withParents(path, func(target string) error { return replaceDir(target, fill) })
}

// withParents makes the folders that path needs, and takes them away again if
// write fails.
func withParents(path string, write func(target string) error) error {
	target, err := resolve(path)
	if err != nil {
		return describe(path, err)
	}
	var missing []string // innermost first
	for dir := filepath.Dir(target); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil {
			break
		}
		missing = append(missing, dir)
	}
	if err = os.MkdirAll(filepath.Dir(target), 0o777); err == nil {
		err = write(target)
	}
	if err != nil {
		for _, dir := range missing {
			os.Remove(dir) // fails, as it should, if something else has been put there
		}
	}
	return describe(path, err)
}

func writeFile(path string, fill func(io.Writer) error) error {
	old, statErr := os.Stat(path)
	if statErr == nil && !old.Mode().IsRegular() {
		return fillFile(path, os.O_WRONLY, fill)
	}
	temp := sibling(path)
	defer os.Remove(temp)
	if err := fillFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fill); err != nil {
		return err
	}
	if statErr == nil {
		if err := os.Chmod(temp, old.Mode().Perm()); err != nil {
			return err
		}
	}
	return os.Rename(temp, path)
}

func fillFile(path string, flags int, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(file, 64<<10)
	if err = fill(buffer); err == nil {
		err = buffer.Flush()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

func replaceDir(path string, fill func(dir string) error) error {
	old, statErr := os.Stat(path)
	if statErr == nil && !old.IsDir() {
		return errors.New("a file of that name exists")
	}
	// Whoever stands in a folder would be left in a deleted one.
	if here, err := os.Stat("."); err == nil && os.SameFile(old, here) {
		return errors.New("it is the current folder; name a new one")
	}
	temp := sibling(path)
	if err := os.Mkdir(temp, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	if err := fill(temp); err != nil {
		return err
	}
	if statErr != nil {
		return os.Rename(temp, path)
	}
	aside := sibling(path)
	if err := os.Rename(path, aside); err != nil {
		return err
	}
	if err := os.Rename(temp, path); err != nil {
		return errors.Join(err, os.Rename(aside, path))
	}
	return os.RemoveAll(aside)
}

// resolve follows symbolic links, so that the rename replaces their target.
func resolve(path string) (string, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return filepath.Abs(path)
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
