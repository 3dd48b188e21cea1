package startest

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/syntax"

	"hzsh/lang/builtins"
	"hzsh/lang/internal/source"
	"hzsh/lang/interp"
	"hzsh/testdata/golden"
	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
)

// The prose of the reference's page of evidence, around its two tables.
const (
	pageIntro = `<!-- Generated from the docstrings of the tests in scripts. Do not edit. -->

# Evidence

This page says how well each part of hzsh is known to match the game. From strongest to weakest, the evidence is
*recorded*, *JDK*, *specified* or *pinned*. [Parity](../parity.md#grades-of-evidence) explains those grades, and what none of them shows.
`
	subjectsIntro = `
## Subjects

Each row is one file of tests. Every test names its grade at the start of its docstring, and the row gives the strongest.

| Subject | Script | Tests | Best evidence |
|---|---|---|---|
`
	typesIntro = `
## Types

Each row is one of the game's types, by its name in scripts. "Scripts" are the files with a test that names the type.
"Recorded cases" counts the recordings of features, modifiers and providers whose definition contains it.
Recordings of terrain are not counted there, so a type of terrain can be *recorded* with 0 cases.

| Type | Best evidence | Recorded cases | Scripts |
|---|---|---|---|
`
)

// grades are the kinds of evidence, strongest first.
var grades = []string{"recorded", "JDK", "specified", "pinned"}

var constructorName = regexp.MustCompile(`[a-z_]+\.[a-z_]+`)

// A claim is what one test of the corpus says of itself.
type claim struct {
	script string
	grade  int      // its index in grades
	types  []string // the constructors that it names
}

func TestParityPage(t *testing.T) {
	subjects, claims := subjectTable(t)
	golden.File(t, "docs/reference/evidence.md", pageIntro+subjects+typeTable(t, claims))
}

func subjectTable(t *testing.T) (table string, all []claim) {
	scripts, err := Find("scripts")
	if err != nil {
		t.Fatal(err)
	}
	table = subjectsIntro
	for _, script := range scripts {
		file, err := interp.Parse(script.Name, script.Source)
		if err != nil {
			t.Fatal(err)
		}
		link := scriptLink(script.Name)
		if claims := claimsOf(t, file, link); len(claims) > 0 {
			subject, _, _ := strings.Cut(docstring(file.Stmts), "\n")
			table += fmt.Sprintf("| %s | %s | %d | %s |\n", strings.TrimSuffix(subject, "."), link, len(claims), grades[best(claims)])
			all = append(all, claims...)
		}
	}
	return table, all
}

func scriptLink(path string) string {
	path = filepath.ToSlash(path)
	return fmt.Sprintf("[%s](../../%s)", strings.TrimSuffix(strings.TrimPrefix(path, "scripts/"), builtins.TestFileSuffix), path)
}

// claimsOf passes over a script that names no evidence at all, which tests hzsh and not parity.
func claimsOf(t *testing.T, file *syntax.File, link string) (claims []claim) {
	var silent []string
	for _, statement := range file.Stmts {
		def, ok := statement.(*syntax.DefStmt)
		if !ok || !strings.HasPrefix(def.Name.Name, funcPrefix) {
			continue
		}
		evidence, rest, _ := strings.Cut(docstring(def.Body), ": ")
		if grade := slices.Index(grades, evidence); grade >= 0 {
			claims = append(claims, claim{link, grade, constructorName.FindAllString(rest, -1)})
		} else {
			silent = append(silent, def.Name.Name)
		}
	}
	if len(claims) > 0 && len(silent) > 0 {
		t.Errorf("%s: the docstrings of %v do not open with one of %v", file.Path, silent, grades)
	}
	return claims
}

func docstring(body []syntax.Stmt) (text string) {
	if first, ok := body[0].(*syntax.ExprStmt); ok {
		if literal, ok := first.X.(*syntax.Literal); ok {
			text, _ = literal.Value.(string)
		}
	}
	return text
}

func best(claims []claim) int {
	return slices.MinFunc(claims, func(a, b claim) int { return a.grade - b.grade }).grade
}

func typeTable(t *testing.T, claims []claim) string {
	table := typesIntro
	recorded := recordedCases(t)
	for _, family := range datapack.Schema.Families {
		for _, typ := range family.Types {
			name := family.Module + "." + source.Constructor(typ)
			own := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return !slices.Contains(c.types, name) })
			var links []string
			for _, c := range own {
				links = append(links, c.script)
			}
			if recorded[typ] > 0 {
				own = append(own, claim{grade: 0})
			}
			if len(own) == 0 {
				t.Errorf("%s has no evidence: name it in the docstring of a test in scripts", name)
				continue
			}
			table += fmt.Sprintf("| `%s` | %s | %d | %s |\n", name, grades[best(own)], recorded[typ], strings.Join(slices.Compact(links), ", "))
		}
	}
	return table
}

// recordedCases counts, for each type, the cases in scripts/recorded whose definition holds it.
func recordedCases(t *testing.T) map[*codec.Type]int {
	registry, err := datapack.Load(datapack.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	if err != nil {
		t.Fatal(err)
	}
	counts := map[*codec.Type]int{}
	add := func(f *codec.Family, text json.RawMessage, cases int) {
		for typ := range typesIn(t, registry.Codec(), f, text) {
			counts[typ] += cases
		}
	}
	type record struct {
		Feature, Modifier, Provider json.RawMessage
		Kind                        string
		Cases                       []struct{}
	}
	type file struct{ Cases, Probes, Groups, Providers []record }
	placed := reference.JSON[file](t, "recorded/placed/cases.json")
	for _, r := range slices.Concat(placed.Cases, placed.Probes) {
		add(placement.PlacedFeatures, r.Feature, 1)
		add(placement.Modifiers, r.Modifier, 1)
		add(state.Providers, r.Provider, 1)
	}
	for _, r := range reference.JSON[file](t, "recorded/scenes.json").Groups {
		add(feature.Features, r.Feature, len(r.Cases))
	}
	for _, r := range reference.JSON[file](t, "recorded/placed/providers.json").Providers {
		add(map[string]*codec.Family{"int": value.Ints, "float": value.Floats, "height": value.Heights}[r.Kind], r.Provider, 1)
	}
	return counts
}

func typesIn(t *testing.T, c codec.Codec, f *codec.Family, text []byte) map[*codec.Type]bool {
	if text == nil {
		return nil
	}
	tree, err := jsontree.Parse("recording", text)
	if err != nil {
		t.Fatal(err)
	}
	def, err := c.Decode(f, tree)
	if err != nil {
		t.Fatal(err)
	}
	types := map[*codec.Type]bool{}
	codec.Walk(def, func(part codec.Definition) bool {
		types[part.Meta().Type()] = true
		return true
	})
	return types
}
