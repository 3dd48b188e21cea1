package interp

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hzsh/stdlib"
	"hzsh/worldgen/suggest"
)

// maxText is the size of the largest script or text file that is read.
const maxText = 64 << 20

// Script is Starlark source. Its name is a path, from whose folder its loads
// start, or a label such as "<stdin>", whose loads start from the working folder.
type Script struct{ Name, Source string }

// ReadScript reads the script at path.
func ReadScript(host fs.FS, path string) (Script, error) {
	file, err := host.Open(path)
	if err != nil {
		return Script{}, CannotRead(path, err)
	}
	defer file.Close()
	source, err := ReadText(file)
	if err != nil {
		return Script{}, CannotRead(path, err)
	}
	return Script{path, source}, nil
}

// ReadText reads UTF-8, or the encoding that a byte-order mark names, and
// turns CRLF into LF.
func ReadText(r io.Reader) (string, error) {
	var text strings.Builder
	decoded := transform.NewReader(r, unicode.BOMOverride(encoding.UTF8Validator))
	if _, err := io.Copy(&text, io.LimitReader(decoded, maxText+1)); err != nil {
		return "", err
	}
	if text.Len() > maxText {
		return "", fmt.Errorf("it holds more than %d MiB of text", maxText>>20)
	}
	return strings.ReplaceAll(text.String(), "\r\n", "\n"), nil
}

// CannotRead words a failure to read path without the system call's name.
func CannotRead(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// Beside resolves a relative path from the folder of the innermost Starlark
// file that thread is running.
func Beside(thread *starlark.Thread, path string) string {
	if !filepath.IsAbs(path) {
		for depth := range thread.CallStackDepth() {
			if at := thread.CallFrame(depth).Pos; at.Line > 0 {
				return filepath.Join(filepath.Dir(at.Filename()), path)
			}
		}
	}
	return filepath.Clean(path)
}

// module is a file that was loaded, or is being loaded.
type module struct {
	Script
	globals starlark.StringDict
}

// Files lists the files that load has read or tried to, in order.
func (in *Interpreter) Files() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(in.modules)), isStandard)
}

// ForgetModules makes each later load read its file again.
func (in *Interpreter) ForgetModules() { clear(in.modules) }

func isStandard(name string) bool { return strings.HasPrefix(name, stdlib.Prefix) }

func (in *Interpreter) load(thread *starlark.Thread, name string) (starlark.StringDict, error) {
	globals, err := in.loadOnce(thread, name)
	if err == nil {
		return globals, nil
	}
	described := in.describe(err)
	if _, ran := errors.AsType[*starlark.EvalError](err); !ran {
		described.Stack = append(in.frames(thread.CallStack()), described.Stack...)
	}
	return nil, described
}

func (in *Interpreter) loadOnce(thread *starlark.Thread, name string) (starlark.StringDict, error) {
	if !strings.HasPrefix(name, "@") {
		name = Beside(thread, name)
	}
	key := in.identity(name)
	m := in.modules[key]
	if i := slices.Index(in.loading, m); i >= 0 {
		return nil, cycleError(in.loading[i:])
	}
	if m != nil && m.globals != nil {
		return m.globals, nil
	}
	m = new(module)
	in.modules[key] = m
	var err error
	if m.Script, err = in.readModule(name); err != nil {
		return nil, err
	}
	outer := in.loading
	in.loading = append(outer, m)
	defer func() { in.loading = outer }()
	globals, err := in.execute(m.Script)
	if err != nil {
		return nil, err // not kept, so that a REPL can load the mended file
	}
	m.globals = globals
	return globals, nil
}

// identity gives one name to all the spellings of a module's path.
func (in *Interpreter) identity(name string) string {
	if isStandard(filepath.ToSlash(name)) {
		return filepath.ToSlash(name)
	}
	return in.host.Resolve(name)
}

func (in *Interpreter) readModule(name string) (Script, error) {
	if !strings.HasPrefix(name, "@") {
		return ReadScript(in.host, name)
	}
	name = filepath.ToSlash(name)
	source, ok := stdlib.Source(name)
	if ok {
		return Script{name, string(source)}, nil
	}
	hint := suggest.Hint(name, stdlib.Names())
	if hint == "" {
		hint = "; there are " + strings.Join(stdlib.Names(), ", ")
	}
	return Script{}, fmt.Errorf("no standard module %s%s", name, hint)
}

// loadHint says how to load a function of the standard library, or is empty.
func loadHint(name string) string {
	for _, module := range stdlib.Names() {
		if source, _ := stdlib.Source(module); bytes.Contains(source, []byte("\ndef "+name+"(")) && name[0] != '_' {
			return fmt.Sprintf("; it needs load(%q, %q)", module, name)
		}
	}
	return ""
}

func cycleError(ring []*module) error {
	var route strings.Builder
	for _, m := range ring {
		route.WriteString(m.Name + " -> ")
	}
	return fmt.Errorf("load cycle: %s%s", &route, ring[0].Name)
}
