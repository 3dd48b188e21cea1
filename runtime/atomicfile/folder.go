package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Contents calls add with each file of a folder. Names have forward slashes.
type Contents func(add func(name string, data []byte) error) error

// WriteDir creates the folder at path. It refuses a path that exists, unless that is an empty folder.
func WriteDir(path string, contents Contents) error {
	entries, err := os.ReadDir(path)
	if len(entries) > 0 {
		err = errors.New("the folder exists and is not empty")
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return describe(path, err)
	}
	return ReplaceIn(path, nil, contents)
}

// ReplaceIn puts contents in the folder at path, which it makes if need be. Each
// file or folder at the top of the contents takes the place of any of its name,
// and the stale ones are deleted too. All else in the folder stays.
func ReplaceIn(path string, stale []string, contents Contents) error {
	return withParents(path, func(w *writing) error {
		old, statErr := os.Stat(w.target)
		if statErr == nil && !old.IsDir() {
			return errors.New("a file of that name exists")
		}
		fresh := filepath.Join(w.temp, "new")
		if err := w.fill(fresh, contents); err != nil {
			return err
		}
		return w.step(func() error {
			if statErr != nil {
				return os.Rename(fresh, w.target)
			}
			return swap(w.target, fresh, filepath.Join(w.temp, "old"), stale)
		})
	})
}

func (w *writing) fill(dir string, contents Contents) error {
	if err := w.step(func() error { return os.MkdirAll(dir, 0o777) }); err != nil {
		return err
	}
	// Names may come from a stranger's zip, so none may lead out of the folder.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return contents(func(name string, data []byte) error {
		return w.step(func() error {
			local := filepath.FromSlash(name)
			if err := cmp.Or(root.MkdirAll(filepath.Dir(local), 0o777), root.WriteFile(local, data, 0o666)); err != nil {
				return fmt.Errorf("%s: %w", name, errors.Unwrap(err))
			}
			return nil
		})
	})
}

// swap moves the entries of fresh into target, and those in their way and the
// stale ones into aside.
func swap(target, fresh, aside string, stale []string) error {
	entries, err := os.ReadDir(fresh)
	if err := cmp.Or(err, os.Mkdir(aside, 0o777)); err != nil {
		return err
	}
	var out, in []move
	names := slices.Clone(stale)
	for _, entry := range entries {
		names = append(names, entry.Name())
		in = append(in, move{filepath.Join(fresh, entry.Name()), filepath.Join(target, entry.Name())})
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if _, err := os.Lstat(filepath.Join(target, name)); err == nil {
			out = append(out, move{filepath.Join(target, name), filepath.Join(aside, name)})
		}
	}
	return moveAll(slices.Concat(out, in))
}

type move struct{ from, to string }

// moveAll renames in order. If a move fails, it takes back the ones before.
func moveAll(moves []move) error {
	for i, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			for _, done := range slices.Backward(moves[:i]) {
				err = errors.Join(err, os.Rename(done.to, done.from))
			}
			return err
		}
	}
	return nil
}
