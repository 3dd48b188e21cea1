package startest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/hostfs"
)

// TestMain starts where `hzsh test` would, at the project's root, and hides
// any installed game, so that scripts see only the data that they ask for.
func TestMain(m *testing.M) {
	if folder := os.Getenv("HZSH_REFERENCE"); folder != "" {
		absolute, err := filepath.Abs(folder)
		if err != nil {
			panic(err)
		}
		os.Setenv("HZSH_REFERENCE", absolute)
	}
	os.Setenv("HZSH_VANILLA", "none")
	if err := os.Chdir("../.."); err != nil {
		panic(err)
	}
	m.Run()
}

// crossChecked runs each placement both watched and not, so that every script
// also holds the features' short cuts against the long way. That takes three
// runs for one, so -short leaves it out. The scripts' own assertions all stay.
func crossChecked() builtins.Config {
	return builtins.Config{Data: workspace.Options{Host: reference.Host, CrossCheck: !testing.Short()}}
}

// TestScripts has a subtest for each Starlark test of the project. To run one file:
//
//	go test ./lang/startest -run Scripts/stdlib/text_test.star
func TestScripts(t *testing.T) {
	scripts, err := Find(".")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("found %d test files: %v", len(scripts), err)
	}
	for _, script := range scripts {
		t.Run(filepath.ToSlash(script.Name), func(t *testing.T) {
			t.Parallel()
			tests := list(t.Context(), script, builtins.Config{})
			if len(tests) == 0 {
				t.Error("the file has no tests")
			}
			for _, test := range tests {
				t.Run(Result{Name: test.name}.label(), func(t *testing.T) {
					t.Parallel()
					switch result := test.run(t.Context(), crossChecked()); result.Status {
					case Failed:
						t.Error(result.Render(console.Screen{}))
					case Skipped:
						t.Skip(result.Message)
					}
				})
			}
		})
	}
}

func TestExamples(t *testing.T) {
	paths, err := filepath.Glob("examples/*.star")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			script, err := interp.ReadScript(hostfs.Disk, path)
			if err != nil {
				t.Fatal(err)
			}
			_, err = builtins.NewSession(crossChecked()).Run(t.Context(), script)
			if skip, ok := errors.AsType[*builtins.SkipError](err); ok {
				t.Skip(skip.Reason)
			}
			if failure, ok := errors.AsType[*interp.Error](err); ok {
				t.Error(failure.Render(console.Screen{}))
			}
		})
	}
}
