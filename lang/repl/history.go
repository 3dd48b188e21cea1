package repl

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hzsh/runtime/atomicfile"
)

const (
	historyLimit      = 2000
	longestRemembered = 4096 // bytes; a longer input would not fit the screen as one line
)

// history is the path of a file with one quoted input on each line, or empty
// for none. Readline's own file would be readable by all, and split blocks up.
type history string

// load returns the latest inputs, and shortens a file that has grown long.
// What cannot be read is passed over: the shell works without it.
func (h history) load() []string {
	data, _ := os.ReadFile(string(h))
	lines := slices.Collect(strings.Lines(string(data)))
	latest := lines[max(len(lines)-historyLimit, 0):]
	if len(lines) > 2*historyLimit {
		_ = atomicfile.WriteBytes(string(h), []byte(strings.Join(latest, "")))
	}
	var inputs []string
	for _, line := range latest {
		if input, err := strconv.Unquote(strings.TrimSpace(line)); err == nil {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// add appends in one write, so that shells which run at once lose nothing.
func (h history) add(input string) error {
	if h == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(string(h)), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(string(h), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(strconv.Quote(input) + "\n")
	return errors.Join(err, file.Close())
}
