package main

import (
	"archive/zip"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"hzsh/testdata/golden"
)

func TestMain(m *testing.M) {
	testscript.Main(suite{m}, map[string]func(){"hzsh": main})
}

// sharedTerrain is the folder of one disk cache for all tests, since many of them generate the same chunks.
var sharedTerrain string

// A suite is the tests, with sharedTerrain made before them and removed after.
type suite struct{ *testing.M }

func (s suite) Run() int {
	var err error
	sharedTerrain, err = os.MkdirTemp("", "hzsh-terrain")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(sharedTerrain)
	return s.M.Run()
}

// isolated is homeAt, with sharedTerrain as the home's cache of terrain. A system that
// has no links, or keeps its caches elsewhere, only generates more.
func isolated(home string) []string {
	cache := filepath.Join(home, "hzsh")
	if os.MkdirAll(cache, 0o777) == nil {
		_ = os.Symlink(sharedTerrain, filepath.Join(cache, "terrain"))
	}
	return homeAt(home)
}

// homeAt returns the variables that keep hzsh from the user's game, cache and history.
func homeAt(home string) []string {
	var variables []string
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"} {
		variables = append(variables, name+"="+home)
	}
	return variables
}

// TestCommands runs testdata/*.txtar. $EXAMPLES is the folder of examples. Besides
// testscript's own commands, a script has
//
//	exits CODE PROGRAM ARG...   as exec, but wanting that exit code
//	zip FILE FOLDER             packs a folder, as a user would
//	[!reference] skip           for a script that reads $HZSH_REFERENCE
//	[race] stop                 before what the race detector's memory would spoil
func TestCommands(t *testing.T) {
	reference := os.Getenv("HZSH_REFERENCE")
	examples, err := filepath.Abs(filepath.Join(repository, "examples"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: golden.Updating(),
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "zip": zipFolder},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, isolated(filepath.Join(env.WorkDir, ".home"))...)
			env.Setenv("EXAMPLES", examples)
			if reference == "" {
				return nil
			}
			path, err := filepath.Abs(reference)
			env.Setenv("HZSH_REFERENCE", path)
			return err
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "reference":
				return reference != "", nil
			case "race":
				info, _ := debug.ReadBuildInfo()
				return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}), nil
			}
			return false, errors.New("unknown condition " + name)
		},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("got exit code %d, want %s", code, args[0])
	}
}

func zipFolder(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: zip FILE FOLDER")
	}
	file, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	archive := zip.NewWriter(file)
	ts.Check(errors.Join(archive.AddFS(os.DirFS(ts.MkAbs(args[1]))), archive.Close(), file.Close()))
}

// BenchmarkStartUp times a whole process. The test binary stands in for hzsh.
func BenchmarkStartUp(b *testing.B) {
	for b.Loop() {
		if out, err := exec.Command("hzsh", "-c", "print(1)").Output(); err != nil || string(out) != "1\n" {
			b.Fatalf("got %q, %v", out, err)
		}
	}
}
