package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"hzsh/testdata/golden"
)

// TestGoSurface records the names that another module could import.
func TestGoSurface(t *testing.T) {
	project := os.DirFS(repository)
	var promises []string
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil:
			return err
		case base == "internal" || base == "testdata" || base == "cmd" || base == ".git":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			file, err := parser.ParseFile(token.NewFileSet(), path.Join(repository, name), nil, parser.SkipObjectResolution)
			if err != nil || file.Name.Name == "main" {
				return err
			}
			for _, line := range exportedBy(file) {
				promises = append(promises, path.Dir(name)+": "+line)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	golden.Surface(t, "../../testdata/surface/go.txt", promises)
}

func exportedBy(file *ast.File) []string {
	var lines []string
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			receiver := typesOf(decl.Recv, "(", ") ")
			if decl.Name.IsExported() && (receiver == "" || token.IsExported(strings.TrimLeft(receiver, "(*"))) {
				lines = append(lines, "func "+receiver+decl.Name.Name+signature(decl.Type))
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				lines = append(lines, specLines(decl.Tok, spec)...)
			}
		}
	}
	return lines
}

func specLines(keyword token.Token, spec ast.Spec) []string {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		return exportedNames(keyword.String()+" ", spec.Names, "")
	case *ast.TypeSpec:
		if !spec.Name.IsExported() {
			return nil
		}
		head := "type " + spec.Name.Name + typesOf(spec.TypeParams, "[", "]")
		switch typ := spec.Type.(type) {
		case *ast.StructType:
			return memberLines(head+" struct", typ.Fields)
		case *ast.InterfaceType:
			return memberLines(head+" interface", typ.Methods)
		}
		return []string{head + " " + typeText(spec.Type)}
	}
	return nil
}

func memberLines(head string, members *ast.FieldList) []string {
	lines := []string{head}
	for _, member := range members.List {
		if len(member.Names) == 0 {
			lines = append(lines, head+", embedded "+typeText(member.Type))
		}
		lines = append(lines, exportedNames(head+", ", member.Names, " "+typeText(member.Type))...)
	}
	return lines
}

func exportedNames(before string, names []*ast.Ident, after string) []string {
	var lines []string
	for _, name := range names {
		if name.IsExported() {
			lines = append(lines, before+name.Name+after)
		}
	}
	return lines
}

// typeText leaves out the names of parameters, which are no promise.
func typeText(typ ast.Expr) string {
	if fn, ok := typ.(*ast.FuncType); ok {
		return "func" + signature(fn)
	}
	return types.ExprString(typ)
}

func signature(fn *ast.FuncType) string {
	return typesOf(fn.TypeParams, "[", "]") + typesOf(fn.Params, "(", ")") + typesOf(fn.Results, " (", ")")
}

func typesOf(fields *ast.FieldList, before, after string) string {
	if fields == nil {
		return ""
	}
	var texts []string
	for _, field := range fields.List {
		for range max(len(field.Names), 1) {
			texts = append(texts, typeText(field.Type))
		}
	}
	return before + strings.Join(texts, ", ") + after
}
