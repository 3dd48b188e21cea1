package builtins

import (
	"cmp"
	"errors"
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
	additions, err := t.additions(loaded)
	if err != nil {
		return "", err
	}
	body = append(body, additions...)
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
		// A changed copy stays a copy. The test then sees edits to its other fields, and a
		// placed feature keeps the seed and the biomes of its original.
		def, isDefinition := a.Value.Value.(codec.Definition)
		if !isDefinition || def.Meta().ID() != "" || def.Meta().Origin() == "" {
			continue
		}
		original, err := loaded.Definition(def.Meta().Type().Family, def.Meta().Origin())
		if err == nil && original.Meta().Type() == def.Meta().Type() {
			call.Arguments[i].Value = jsontree.Embed(source.Varied{Original: original, Copy: def})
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
func (t testCase) additions(loaded *datapack.Registry) ([]string, error) {
	var statements []string
	var outdated error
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
			if !differs[def] && err == nil && t.isFromDisk(def, loaded) {
				outdated = cmp.Or(outdated, fmt.Errorf("%s %w", meta.Source().File(), errOutdated))
			}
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
	if len(statements) == 0 || outdated != nil {
		return nil, outdated
	}
	return slices.Insert(statements, 0, `pack = packs.new("test")`), nil
}

var errOutdated = errors.New("has changed since it was read, so a test of this run would not pass; call reload(), and place it again")

// isFromDisk reports whether a named definition is what its file in some packs held when the run's
// packs read it, and not something that the script has added.
func (t testCase) isFromDisk(def codec.Definition, loaded *datapack.Registry) bool {
	meta := def.Meta()
	family := meta.Type().Family
	file := loaded.File(family.Registry, meta.ID())
	if file == nil || file.Name() != meta.Source().File() {
		return false
	}
	before := t.run.WorldBefore()
	hasFile := func(patch datapack.Patch) bool { return patch.Files[file.Path] != nil }
	if slices.ContainsFunc(before.Workspace().Options().Patches, hasFile) {
		return false
	}
	asRead, err := before.Registry().Definition(family, meta.ID())
	return err == nil && codec.Equal(def, asRead)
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
