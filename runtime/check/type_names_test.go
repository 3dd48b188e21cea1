package check

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
)

// analysers are the packages that must know a type only by what it declares.
var analysers = []string{"check", "explain", "lint", "outline", "scenario", "survey", "workspace"}

func TestNoAnalysisGoesByATypesName(t *testing.T) {
	for _, folder := range analysers {
		paths, _ := filepath.Glob(filepath.Join("..", folder, "*.go"))
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			for _, use := range typeNameUses(t, path, nil) {
				t.Errorf("%s goes by a type's name; want a trait on its declaration", use)
			}
		}
	}
}

func TestUsesOfATypesNameAreFound(t *testing.T) {
	for source, want := range map[string]int{
		`var _ = []string{"ore", "minecraft:tree"}`:                2,
		`var _ = a.Meta().Type().Name == b`:                        1,
		`func f() { switch typeName(a) {} }`:                       1,
		`var _ = strings.HasSuffix(a.Type().Name, "selector")`:     1,
		`var _ = "put " + typeName(a) + " before in_square"`:       0,
		`var _ = fmt.Sprint(a.Meta().Type().Name, n.Get("biome"))`: 0,
		`var _ = request.BadArg("biome", "got %s", "tree")`:        1,
	} {
		if got := typeNameUses(t, "sample.go", "package p; "+source); len(got) != want {
			t.Errorf("got %q in %s, want %d", got, source, want)
		}
	}
}

// typeNameUses returns where a file spells the name of a type, or tests a definition's.
// The source is as parser.ParseFile takes it.
func typeNameUses(t *testing.T, path string, source any) []string {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	var uses []string
	ast.Inspect(file, func(n ast.Node) bool {
		if spellsTypeName(n) || slices.ContainsFunc(testedBy(n), readsTypeName) {
			uses = append(uses, files.Position(n.Pos()).String())
		}
		call, isCall := n.(*ast.CallExpr)
		if isCall && types.ExprString(call.Fun) == "request.BadArg" {
			call.Args = call.Args[1:] // the first names an argument, such as --biome
		}
		readsRawJSON := isCall && strings.HasSuffix(types.ExprString(call.Fun), ".Get")
		return !readsRawJSON
	})
	return uses
}

func spellsTypeName(n ast.Node) bool {
	literal, ok := n.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return false
	}
	text, _ := strconv.Unquote(literal.Value)
	if resource.Short(text) == "true" || text == "block" {
		return false // one is JSON's word too, and the other the unit of every count
	}
	for _, family := range datapack.Schema.Families {
		if family.TypeKey != "" && family.Lookup(text) != nil {
			return true
		}
	}
	return false
}

// testedBy returns the expressions that a node compares, switches on, searches or looks up.
func testedBy(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			return []ast.Expr{n.X, n.Y}
		}
	case *ast.SwitchStmt:
		if n.Tag != nil {
			return []ast.Expr{n.Tag}
		}
	case *ast.IndexExpr:
		return []ast.Expr{n.Index}
	case *ast.CallExpr:
		called := types.ExprString(n.Fun)
		if strings.HasPrefix(called, "strings.") || strings.HasPrefix(called, "slices.") {
			return n.Args
		}
	}
	return nil
}

func readsTypeName(e ast.Expr) bool {
	text := types.ExprString(e)
	return strings.HasSuffix(text, ".Type().Name") || strings.HasPrefix(text, "typeName(")
}
