package builtins

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/source"
	"hzsh/lang/interp"
	"hzsh/runtime/atomicfile"
	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// TestFileSuffix ends the name of a file of tests.
const TestFileSuffix = "_test.star"

var saveTestMethod = bind.Method[runValue]{
	Name: "save_test", Do: runValue.saveTest,
	Doc: "Adds a test to a file, which makes this run again and pins its blocks and its next draw.\n\n" +
		"\trun.save_test(\"lab_test.star\")\n\n" +
		"The test builds the world with the calls that built this one, and is run once before it is saved. " +
		"A world that such calls cannot rebuild is saved beside the test, as a .hzw file.",
	Params: []bind.Param{
		bind.Arg("path", "a file whose name ends in "+TestFileSuffix+"; the tests that it has already stay"),
		bind.Opt("name", "None", "the test's name; by default it is named after the feature"),
	},
}

func (r runValue) saveTest(c *bind.Call) (starlark.Value, error) {
	var path, name string
	if err := c.Unpack(&path, &name); err != nil {
		return nil, err
	}
	if r.step == nil {
		r.step = r.impliedStep()
	}
	if err := r.checkPinnable(); err != nil {
		return nil, fmt.Errorf("this run cannot be written as a test: %w", err)
	}
	file, err := r.session.openTestFile(path)
	if err != nil {
		return nil, err
	}
	if name, err = file.freeName(name, resource.Split(r.subject()).Path); err != nil {
		return nil, err
	}
	to := r.session.target(path, true)
	if err := to.Check(); err != nil {
		return nil, err
	}
	function, err := r.tested(c.Context(), file, name)
	if err != nil {
		return nil, err
	}
	if err := to.WriteBytes(file.bytesWith(function)); err != nil {
		return nil, err
	}
	blocks := console.Thousands(console.Plural(len(r.Changes()), "changed block"))
	console.Remark(r.session.config.Stderr, fmt.Sprintf("Added %s to %s: it pins %s and the next draw. hzsh test runs it.", name, path, blocks))
	return starlark.None, nil
}

// impliedStep returns the call that would make a run which hzsh made by itself, as find does.
func (r runValue) impliedStep() *step {
	var chunks []*jsontree.Node
	for _, c := range r.Chunks {
		chunks = append(chunks, jsontree.Embed(source.Code(bind.Chunk(c).String())))
	}
	if r.What == nil {
		return &step{call: source.Call{Callee: "world.decorate", Arguments: []source.Argument{
			{Value: jsontree.NewArray(chunks...)},
			{Keyword: "settle", Value: jsontree.NewBool(true)},
		}}}
	}
	return &step{definitions: []codec.Definition{r.What}, call: source.Call{Callee: "world.place", Arguments: []source.Argument{
		{Value: jsontree.Embed(r.What)},
		{Keyword: "at", Value: jsontree.Embed(r.Origin)},
		{Keyword: "chunk", Value: chunks[0]},
		{Keyword: "step", Value: jsontree.NewInt(int64(r.Root.Step))},
		{Keyword: "index", Value: jsontree.NewInt(int64(r.Root.Index))},
	}}}
}

func (r runValue) checkPinnable() error {
	switch {
	case r.Journal == nil:
		return errUnrecorded
	case r.What != nil && workspace.HoldsFunction(r.What):
		return errors.New("it calls a function of yours; save_script keeps that, and you can add assertions to the script")
	}
	return r.step.unwritable
}

// tested returns the new test's function, which it has seen pass in the file.
func (r runValue) tested(ctx context.Context, file testFile, name string) (string, error) {
	before := r.WorldBefore()
	if r.step.length > 0 {
		options := plainOptions(before.Workspace().Options())
		options.Packs = before.Workspace().Options().Packs
		test := testCase{name: name, folder: filepath.Dir(file.path), packs: workspace.New(options), steps: r.step.steps(), run: r}
		function, err := r.session.tryTest(ctx, file, test)
		if err == nil || errors.Is(err, errOutdated) || ctx.Err() != nil {
			return function, err
		}
	}
	path := strings.TrimSuffix(file.path, TestFileSuffix) + "_" + strings.TrimPrefix(name, "test_") + ".hzw"
	if _, err := r.session.workspace.Host().Stat(path); err == nil {
		return "", fmt.Errorf("the test's world is to be saved as %s, which exists; remove that, or give the test another name", path)
	}
	to := r.session.target(path, false)
	if err := worldfile.Save(ctx, to, before); err != nil {
		return "", err
	}
	open := source.Call{Callee: "worlds.open", Arguments: []source.Argument{{Value: jsontree.Embed(pathArgument(path))}}}
	steps := []*step{{call: open}, r.step}
	test := testCase{name: name, folder: filepath.Dir(file.path), packs: before.Workspace(), packsInWorld: true, steps: steps, run: r}
	function, err := r.session.tryTest(ctx, file, test)
	if err != nil {
		_ = to.EditInPlace([]atomicfile.Change{{Path: path}}) // removes the file that was written just now
		return "", fmt.Errorf("nothing was saved, since the test does not pass: %w", err)
	}
	console.Remark(r.session.config.Stderr, "Saved the test's world as "+path+". Keep the two files together. "+
		"It has a copy of your packs, so the test will not see later edits to them.")
	return function, nil
}

// plainOptions returns those with which hzsh test would start, given the same game data and no other flag.
func plainOptions(o workspace.Options) workspace.Options {
	return workspace.Options{Host: o.Host, Vanilla: o.Vanilla, Terrain: o.Terrain, Warn: func(error) {}}
}

// tryTest returns a test's function, if that passes at the end of the file, in a fresh session.
func (s *Session) tryTest(ctx context.Context, file testFile, test testCase) (string, error) {
	function, err := test.source()
	if err != nil {
		return "", err
	}
	text := file.text + file.gap() + function
	config := Config{Jobs: s.config.Jobs, Data: plainOptions(test.packs.Options())}
	fresh := s.env.newSession(config)
	globals, err := fresh.Run(ctx, interp.Script{Name: file.path, Source: text})
	if err == nil {
		_, err = fresh.Call(ctx, globals[test.name])
	}
	if err != nil {
		for _, name := range globals.Keys() {
			if fresh.IsBuiltin(name) && name != "world" && strings.Contains(function, name+".") {
				return "", fmt.Errorf("%s assigns to %s, and the test needs the built-in one; choose another file", file.path, name)
			}
		}
		// Only its words: the place is in a file that was never written.
		return "", errors.New(err.(*interp.Error).Message)
	}
	return function, nil
}
