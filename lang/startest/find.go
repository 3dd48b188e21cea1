// Package startest runs the test_* functions of *_test.star files. Each runs
// in a session of its own, which executes the file afresh.
package startest

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/worldgen/hostfs"
)

const funcPrefix = "test_"

// Find reads the given files, and the *_test.star files under the given
// folders. It passes over folders whose names start with a dot.
func Find(paths ...string) ([]interp.Script, error) {
	var names []string
	for _, path := range paths {
		found, err := filesUnder(path)
		if err != nil {
			return nil, interp.CannotRead(path, err)
		}
		names = append(names, found...)
	}
	slices.Sort(names)
	var scripts []interp.Script
	for _, name := range slices.Compact(names) {
		script, err := interp.ReadScript(hostfs.Disk, name)
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, script)
	}
	return scripts, nil
}

func filesUnder(root string) ([]string, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{filepath.Clean(root)}, err
	}
	var names []string
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && strings.HasSuffix(path, builtins.TestFileSuffix):
			names = append(names, filepath.Join(root, path))
		}
		return nil
	})
	return names, err
}

// test is one function of a file. With no name, it is the file's top level.
type test struct {
	script interp.Script
	name   string
}

// list executes a file to find its tests, in the order of their lines. If the
// top level does not finish, that is the file's one test, and so gets reported.
func list(ctx context.Context, script interp.Script, config builtins.Config) []test {
	config.Stdout, config.Stderr = nil, nil
	globals, err := builtins.NewSession(config).Run(ctx, script)
	if err != nil || checkNames(script) != nil {
		return []test{{script: script}}
	}
	var tests []test
	for _, name := range globals.Keys() {
		if _, callable := globals[name].(starlark.Callable); callable && strings.HasPrefix(name, funcPrefix) {
			tests = append(tests, test{script, name})
		}
	}
	line := func(t test) int32 {
		if fn, ok := globals[t.name].(*starlark.Function); ok {
			return fn.Position().Line
		}
		return 0
	}
	slices.SortStableFunc(tests, func(a, b test) int { return cmp.Compare(line(a), line(b)) })
	return tests
}

// checkNames refuses two tests of one name, of which the first would never run.
func checkNames(script interp.Script) error {
	file, err := interp.Parse(script.Name, script.Source)
	if err != nil {
		return err
	}
	lines := map[string]int32{}
	for _, stmt := range file.Stmts {
		if def, ok := stmt.(*syntax.DefStmt); ok && strings.HasPrefix(def.Name.Name, funcPrefix) {
			if first, taken := lines[def.Name.Name]; taken {
				return fmt.Errorf("%s is defined twice, on lines %d and %d", def.Name.Name, first, def.Def.Line)
			}
			lines[def.Name.Name] = def.Def.Line
		}
	}
	return nil
}
