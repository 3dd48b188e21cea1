package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"hzsh/worldgen/hostfs"
)

// A Change gives a file its content, or removes it if that is nil.
type Change struct {
	Path string
	Data []byte
}

// Apply makes all of the changes or none. It first writes each file under a temporary name, and
// then renames them all in one step. If a rename fails, it takes back the ones before.
// A file that is written keeps its permissions, and a link to it is followed.
func Apply(changes []Change) error {
	var staged []*writing
	defer func() {
		for _, w := range slices.Backward(staged) {
			w.end()
		}
	}()
	var moves []move
	for _, change := range changes {
		target := hostfs.Disk.Resolve(change.Path)
		if change.Data == nil { // of a link, only the link goes
			target = filepath.Join(hostfs.Disk.Resolve(filepath.Dir(change.Path)), filepath.Base(change.Path))
		}
		w := begin(target, missingParents(target))
		staged = append(staged, w)
		err := w.step(func() error {
			more, err := w.stage(change.Data)
			moves = append(moves, more...)
			return err
		})
		if err != nil {
			return describe(change.Path, err)
		}
	}
	open.Lock()
	defer open.Unlock()
	return moveAll(moves)
}

// stage puts data in a temporary folder, and returns the moves that make it the target's.
func (w *writing) stage(data []byte) (moves []move, err error) {
	if err := os.MkdirAll(w.temp, 0o777); err != nil {
		return nil, err
	}
	old, err := os.Lstat(w.target)
	switch {
	case err == nil && old.IsDir():
		return nil, errors.New("a folder of that name exists")
	case err == nil:
		moves = append(moves, move{w.target, filepath.Join(w.temp, "old")})
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}
	if data == nil {
		return moves, nil
	}
	fresh := filepath.Join(w.temp, "new")
	err = os.WriteFile(fresh, data, 0o666)
	if err == nil && old != nil && old.Mode().IsRegular() {
		err = os.Chmod(fresh, old.Mode().Perm())
	}
	return append(moves, move{fresh, w.target}), err
}
