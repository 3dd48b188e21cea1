package learn

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"hzsh/runtime/atomicfile"
)

const progressFormat = 1

// Progress is the path of the file that names the finished lessons, or empty for none.
type Progress string

// OfFolder returns where progress in a teacher's lessons is kept, given p for hzsh's own. Each folder has
// a file, named after the one path to which all its spellings resolve.
func (p Progress) OfFolder(resolved string) Progress {
	if p == "" {
		return ""
	}
	digest := sha256.Sum256([]byte(resolved))
	return Progress(filepath.Join(filepath.Dir(string(p)), "lessons", fmt.Sprintf("%x.json", digest[:8])))
}

type progressFile struct {
	Format   int      `json:"format"`
	Finished []string `json:"finished"` // by name, which outlasts a change of order
}

func (p Progress) finished() ([]string, error) {
	data, err := os.ReadFile(string(p))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var file progressFile
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err == nil && file.Format != progressFormat {
		err = fmt.Errorf("got format %d, want %d", file.Format, progressFormat)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep progress in %s: %w; --reset starts afresh", p, err)
	}
	return file.Finished, nil
}

// finish records a lesson. It leaves a file that it cannot read as it is, since
// a later version may have written that.
func (p Progress) finish(name string) error {
	finished, err := p.finished()
	if err != nil || p == "" || slices.Contains(finished, name) {
		return err
	}
	data, err := json.Marshal(progressFile{progressFormat, append(finished, name)})
	if err == nil {
		err = atomicfile.WriteBytes(string(p), append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("cannot keep progress: %w", err)
	}
	return nil
}

// Reset forgets all progress.
func (p Progress) Reset() error {
	if err := os.Remove(string(p)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
