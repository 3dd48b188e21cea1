package diskcache

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"hzsh/worldgen/generator"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func buildNamed(name string) func() []byte { return func() []byte { return []byte(name) } }

func open(folder string) *Cache { return Open(folder, defaultLimit, buildNamed("one")) }

func piece(i int) (generator.Key, []byte) {
	return generator.Key{byte(i), byte(i >> 8)}, bytes.Repeat([]byte{byte(i), byte(i >> 8)}, 1000)
}

func has(t *testing.T, c *Cache, i int) bool {
	t.Helper()
	key, want := piece(i)
	got := c.Load(key)
	if got != nil && !bytes.Equal(got, want) {
		t.Errorf("piece %d came back as other bytes", i)
	}
	return got != nil
}

func pathOf(c *Cache, i int) string {
	key, _ := piece(i)
	e, _ := c.entryOf(key)
	return e.path()
}

func TestOnlyTheSameBuildFindsAPiece(t *testing.T) {
	folder := t.TempDir()
	open(folder).Save(piece(1))
	if !has(t, open(folder), 1) || has(t, open(folder), 2) {
		t.Error("want just the piece that was saved")
	}
	if has(t, Open(folder, defaultLimit, buildNamed("two")), 1) {
		t.Error("another build found the piece")
	}
	if Open(folder, defaultLimit, func() []byte { return nil }).Save(piece(2)) {
		t.Error("a build that cannot be told from others saved a piece")
	}
}

func TestDamageIsNotFoundAndIsMended(t *testing.T) {
	for name, damage := range map[string]func(path, other string) error{
		"emptied":   func(path, _ string) error { return os.Truncate(path, 0) },
		"cut short": func(path, _ string) error { return os.Truncate(path, 1000) },
		"huge":      func(path, _ string) error { return os.Truncate(path, 1<<33) },
		"one bit": func(path, _ string) error {
			data, err := os.ReadFile(path)
			data[700] ^= 4
			return errors.Join(err, os.WriteFile(path, data, 0o666))
		},
		"another's bytes": func(path, other string) error {
			data, err := os.ReadFile(other)
			return errors.Join(err, os.WriteFile(path, data, 0o666))
		},
		"a link":   func(path, other string) error { return errors.Join(os.Remove(path), os.Symlink(other, path)) },
		"a folder": func(path, _ string) error { return errors.Join(os.Remove(path), os.Mkdir(path, 0o777)) },
	} {
		t.Run(name, func(t *testing.T) {
			c := open(t.TempDir())
			c.Save(piece(1))
			c.Save(piece(2))
			must(t, damage(pathOf(c, 1), pathOf(c, 2)))
			if has(t, c, 1) {
				t.Error("the damaged piece was found")
			}
			if !c.Save(piece(1)) || !has(t, c, 1) || !has(t, c, 2) {
				t.Error("want both pieces after saving again")
			}
		})
	}
}

func TestAFolderThatIsDeletedOrCannotBeMade(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "terrain")
	c := open(folder)
	c.Save(piece(1))
	must(t, os.RemoveAll(folder))
	if has(t, c, 1) || c.Save(piece(1)) != has(t, c, 1) {
		t.Error("want Save to say whether the piece can be found")
	}
	if !c.Save(piece(1)) {
		t.Error("the folder was not made again")
	}
	must(t, errors.Join(os.RemoveAll(folder), os.WriteFile(folder, nil, 0o444)))
	if c = open(folder); c.Save(piece(1)) || has(t, c, 1) {
		t.Error("got a piece saved beneath a file")
	}
}

func sizeOf(t *testing.T, folder string) (total int64) {
	must(t, filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			info, _ := entry.Info()
			total += onDisk(info.Size())
		}
		return err
	}))
	return total
}

func TestItStaysInItsLimitAndDropsWhatWasUsedLongestAgo(t *testing.T) {
	const limit = shelfCount * 8 << 12 // 8 pieces a shelf
	const perCommand = 512
	folder := t.TempDir()
	var c *Cache
	for command := range 10 {
		c = Open(folder, limit, buildNamed("one"))
		if command > 0 && !has(t, c, 0) {
			t.Fatalf("command %d lost the piece that every command uses", command)
		}
		then := time.Now().Add(time.Duration(command-20) * time.Hour)
		for i := command * perCommand; i < (command+1)*perCommand; i++ {
			c.Save(piece(i))
			must(t, os.Chtimes(pathOf(c, i), then, then))
		}
		has(t, c, 0)
	}
	if size := sizeOf(t, folder); size > limit || size < limit/2 {
		t.Errorf("got %d bytes, want most of %d and no more", size, limit)
	}
	if has(t, c, 1) {
		t.Error("one of the oldest pieces is still there")
	}
}

func TestALongRunKeepsItsFirstPieces(t *testing.T) {
	const limit = shelfCount * 8 << 12
	folder := t.TempDir()
	c := Open(folder, limit, buildNamed("one"))
	for i := range 4096 {
		c.Save(piece(i))
	}
	if size := sizeOf(t, folder); size > limit/2 || has(t, c, 4095) {
		t.Errorf("got %d bytes, want the first %d", size, limit/2)
	}
}

// Each cache stands for a process, since they share nothing but the folder.
func TestSeveralProcessesAtOnce(t *testing.T) {
	folder := t.TempDir()
	var processes sync.WaitGroup
	for range 4 {
		processes.Go(func() {
			c := open(folder)
			for i := range 300 {
				if !has(t, c, i) {
					c.Save(piece(i))
				}
			}
		})
	}
	processes.Wait()
	for i := range 300 {
		if !has(t, open(folder), i) {
			t.Errorf("piece %d is missing", i)
		}
	}
}
