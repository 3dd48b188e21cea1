package builtins

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/source"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// maxPinnedBlocks is the most that a test lists one by one. Of more it pins the counts and a hash.
const maxPinnedBlocks = 300

// A testCase is what run.save_test writes.
type testCase struct {
	name         string
	folder       string               // of the test's file
	packs        *workspace.Workspace // those that the test has in use
	packsInWorld bool                 // its world's file holds them
	steps        []*step              // the last makes the run
	run          runValue
}

const testIndent = "    "

// source returns the test's function.
func (t testCase) source() (string, error) {
	loaded, err := t.packs.Registry()
	if err != nil {
		return "", err
	}
	var body []string
	if paths := t.packs.Options().Packs; len(paths) > 0 && !t.packsInWorld {
		body = append(body, t.layout(usePacks(paths), loaded))
	}
	first, changes := t.steps[0], t.steps[1:]
	// Opening a world's file loads its packs, and so must come before anything is added to them.
	if t.packsInWorld {
		body = append(body, "world = "+t.layout(first.call, loaded))
	}
	body = append(body, t.additions(loaded)...)
	if !t.packsInWorld {
		body = append(body, "world = "+t.layout(first.call, loaded))
	}
	for i, s := range changes {
		switch call := t.layout(s.call, loaded); {
		case i == len(changes)-1:
			body = append(body, "run = "+call)
		case s.makesWorld:
			body = append(body, "world = "+call)
		default:
			body = append(body, call)
		}
	}
	body = append(body, t.pins()...)
	indented := testIndent + strings.ReplaceAll(strings.Join(body, "\n"), "\n", "\n"+testIndent)
	const doc = `"""Pinned from hzsh's own output: it notices a change, and is no proof of parity."""`
	return fmt.Sprintf("def %s():\n%s%s\n%s\n", t.name, testIndent, doc, indented), nil
}

func usePacks(paths []string) source.Call {
	call := source.Call{Callee: "packs.use"}
	for _, path := range paths {
		call.Arguments = append(call.Arguments, source.Argument{Value: jsontree.Embed(pathArgument(path))})
	}
	return call
}

// layout writes a call with its paths starting from the test's folder.
func (t testCase) layout(call source.Call, loaded *datapack.Registry) string {
	call = withPaths(call, func(path string) *jsontree.Node {
		beside := source.Argument{Value: jsontree.NewString(pathFrom(t.packs.Host(), t.folder, path))}
		return jsontree.Embed(source.Call{Callee: "files.beside", Arguments: []source.Argument{beside}})
	})
	for i, a := range call.Arguments {
		// A changed copy of a placed feature has the seed and the biomes of its original, so it must stay a copy.
		placed, isPlaced := a.Value.Value.(*placement.Placed)
		if isPlaced && placed.ID() == "" && loaded.Exists(datapack.PlacedFeatures, placed.Origin()) == nil {
			call.Arguments[i].Value = jsontree.Embed(source.Varied{Copy: placed})
		}
	}
	return call.Layout(printWidth - len(testIndent+"world = "))
}

// withPaths returns a copy of a call in which each path is written as spell says.
func withPaths(call source.Call, spell func(path string) *jsontree.Node) source.Call {
	call.Arguments = slices.Clone(call.Arguments)
	for i, a := range call.Arguments {
		if path, isPath := a.Value.Value.(pathArgument); isPath {
			call.Arguments[i].Value = spell(string(path))
		}
	}
	return call
}

// pathFrom returns the way from a folder to a path. Both are given from the working folder. An absolute path stays so.
func pathFrom(host hostfs.FS, folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.ToSlash(path)
	}
	relative, err := filepath.Rel(host.Resolve(folder), host.Resolve(path))
	if err != nil { // they are on different drives
		return filepath.ToSlash(host.Resolve(path))
	}
	return filepath.ToSlash(relative)
}

// additions returns the statements that give ids to the definitions which the steps use, and
// which the test's packs lack or have in another form: those that a script added and did not save.
func (t testCase) additions(loaded *datapack.Registry) []string {
	var statements []string
	differs := map[codec.Definition]bool{}
	var visit func(def codec.Definition) bool
	visit = func(def codec.Definition) bool {
		if result, seen := differs[def]; seen {
			return result
		}
		differs[def] = false
		for _, child := range codec.Children(def) {
			if visit(child) {
				differs[def] = true
			}
		}
		meta := def.Meta()
		if meta.ID() == "" {
			return differs[def]
		}
		saved, err := loaded.Definition(meta.Type().Family, meta.ID())
		if differs[def] || err != nil || !codec.Equal(def, saved) {
			differs[def] = true
			statements = append(statements, fmt.Sprintf("pack.add(%q, %s)", meta.ID(), source.Of(def, printWidth-len(testIndent))))
		}
		return differs[def]
	}
	for _, s := range t.steps {
		for _, def := range s.definitions {
			visit(def)
		}
	}
	if len(statements) == 0 {
		return nil
	}
	return slices.Insert(statements, 0, `pack = packs.new("test")`)
}

// pins returns the assertions.
func (t testCase) pins() []string {
	changes := t.run.Changes()
	var pins []string
	switch {
	case len(changes) == 0:
		pins = append(pins, "assert.eq(run.changes, [])")
	case len(changes) <= maxPinnedBlocks:
		pins = append(pins, "assert.eq({pos: str(after) for pos, _, after in run.changes}, {")
		for _, c := range changes {
			pins = append(pins, fmt.Sprintf("%s%v: %q,", testIndent, bind.Pos(c.Pos), stateValue{c.After}))
		}
		pins = append(pins, "})")
	default:
		pins = append(pins, "assert.eq(run.counts, {")
		for name, count := range countsByName(t.run.counts()).Entries() {
			pins = append(pins, fmt.Sprintf("%s%v: %v,", testIndent, name, count))
		}
		text := starlark.String(bind.List(changes, changeOf).String())
		hash, _ := starlark.Call(new(starlark.Thread), starlark.Universe["hash"], starlark.Tuple{text}, nil) // any string has one
		pins = append(pins, "})", fmt.Sprintf("assert.eq(hash(str(run.changes)), %v)  # where each block is", hash))
	}
	return append(pins, fmt.Sprintf("assert.eq(run.stream.next_long(), %d)  # the next draw", t.run.nextDraw))
}
