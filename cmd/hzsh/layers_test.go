package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers are the folders of Go code, lowest first. Each may import itself and those before it.
var layers = []string{"worldgen", "runtime", "stdlib", "lang", "examples", "cmd"}

// otherTopLevel is all else that the repository's root may hold, apart from dotfiles.
var otherTopLevel = []string{"go.mod", "go.sum", "scripts", "testdata", "docs", "README.md", "LICENSE"}

// interfaceLibraries are the language, flag and terminal packages, which the
// game's rules must not depend on even indirectly.
var interfaceLibraries = []string{
	"go.starlark.net", "flag", "github.com/alecthomas/kong", "golang.org/x/term", "github.com/chzyer/readline",
	"github.com/fatih/color", "github.com/mattn/go-isatty", "github.com/schollz/progressbar",
}

// linesFrom runs a command in the repository's root.
func linesFrom(t *testing.T, name string, args ...string) []string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = repository, t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v", cmd, err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// underPath reports whether path is parent, or lies below it.
func underPath(path, parent string) bool { return strings.HasPrefix(path+"/", parent+"/") }

func TestImportsRunDownward(t *testing.T) {
	for i, layer := range layers {
		for _, line := range linesFrom(t, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./"+layer+"/...") {
			paths := strings.Fields(line)
			for _, imported := range paths {
				allowed := slices.ContainsFunc(layers[:i+1], func(lower string) bool { return underPath(imported, "hzsh/"+lower) })
				if underPath(imported, "hzsh") && !allowed {
					t.Errorf("%s imports %s, want only packages in %v", paths[0], imported, layers[:i+1])
				}
			}
		}
	}
}

func TestWorldgenKnowsNoInterface(t *testing.T) {
	for _, dependency := range linesFrom(t, "go", "list", "-deps", "./worldgen/...") {
		if slices.ContainsFunc(interfaceLibraries, func(library string) bool { return underPath(dependency, library) }) {
			t.Errorf("worldgen depends on %s", dependency)
		}
	}
}

// sourceFiles calls visit with each Go file under some folders, tests aside.
func sourceFiles(t *testing.T, folders []string, visit func(folder, name string, source []byte)) {
	t.Helper()
	for _, top := range folders {
		for _, line := range linesFrom(t, "go", "list", "-f", `{{.ImportPath}} {{join .GoFiles " "}}`, "./"+top+"/...") {
			names := strings.Fields(line)
			folder := strings.TrimPrefix(names[0], "hzsh/")
			for _, name := range names[1:] {
				source, err := os.ReadFile(filepath.Join(repository, folder, name))
				if err != nil {
					t.Fatal(err)
				}
				visit(folder, name, source)
			}
		}
	}
}

func TestWorldgenNamesNoFlag(t *testing.T) {
	flag := regexp.MustCompile(`[\s"(]--[a-z]+|HZSH_[A-Z]+|hzsh (` + strings.Join(commandNames(), "|") + `)\b`)
	sourceFiles(t, []string{"worldgen"}, func(folder, name string, source []byte) {
		if found := flag.Find(source); found != nil {
			t.Errorf("%s/%s names %s, want the host to supply that", folder, name, found)
		}
	})
}

func commandNames() (names []string) {
	for _, command := range newParser().Model.Children {
		if command.Name != "uses" { // "hzsh uses" is plain English too
			names = append(names, command.Name)
		}
	}
	return names
}

// portable are the folders that another host, such as a web page, uses as they are.
var portable = []string{"worldgen", "runtime", "lang/builtins", "lang/interp", "lang/notation", "lang/prompt"}

func TestPortableCodeHasNoNetwork(t *testing.T) {
	for _, folder := range portable {
		if slices.Contains(linesFrom(t, "go", "list", "-deps", "./"+folder+"/..."), "net/http") {
			t.Errorf("%s depends on net/http, want that under cmd/hzsh/internal", folder)
		}
	}
}

// diskPackages are the disk itself, and the two that write to it and so must look at what they replace.
var diskPackages = []string{"worldgen/hostfs", "runtime/atomicfile", "runtime/output"}

func TestPortableCodeReadsThroughItsHost(t *testing.T) {
	reads := regexp.MustCompile(`\bos\.(Open|Read|Stat|Lstat|DirFS|Getwd)\w*|filepath\.(Abs|EvalSymlinks|Walk|Glob)|` +
		`zip\.OpenReader|hostfs\.Disk|"io/ioutil"`)
	sourceFiles(t, portable, func(folder, name string, source []byte) {
		if call := reads.Find(source); call != nil && !slices.Contains(diskPackages, folder) {
			t.Errorf("%s/%s uses %s, want the hostfs.FS that it was given", folder, name, call)
		}
	})
}

// ownFiles are the packages that write to hzsh's own paths, and so past the rule of package output.
var ownFiles = []string{
	"runtime/atomicfile", "runtime/output", "cmd/hzsh/internal/fetch", "cmd/hzsh/internal/diskcache", "lang/repl", "lang/learn",
}

func TestWritesGoThroughOutput(t *testing.T) {
	writes := regexp.MustCompile(`atomicfile\.(Write|Replace)|os\.(Create|WriteFile|OpenFile|Rename|Remove|Mkdir|CopyFS)`)
	sourceFiles(t, layers, func(folder, name string, source []byte) {
		if call := writes.Find(source); call != nil && !slices.Contains(ownFiles, folder) {
			t.Errorf("%s/%s calls %s, want an output.Target", folder, name, call)
		}
	})
}

// Only tracked files count, so that a binary or a picture made in the checkout fails nothing.
func TestTopLevel(t *testing.T) {
	if _, err := os.Stat(filepath.Join(repository, ".git")); err != nil {
		t.Skip("not a git checkout")
	}
	for _, file := range linesFrom(t, "git", "-c", "core.quotePath=false", "ls-files") {
		top, rest, _ := strings.Cut(file, "/")
		if !strings.HasPrefix(top, ".") && !slices.Contains(layers, top) && !slices.Contains(otherTopLevel, top) {
			t.Errorf("%s is outside the permitted top-level entries", file)
		}
		if top == "runtime" && !strings.Contains(rest, "/") && strings.HasSuffix(rest, ".go") {
			t.Errorf("%s makes a package with the name of the standard library's runtime", file)
		}
	}
}
