package interp

import (
	"errors"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
)

// Mistakes returns what Eval would find wrong with a script before it ran any of it:
// the first fault of syntax, or else each undefined name and misplaced statement.
func (in *Interpreter) Mistakes(script Script) []*Error {
	file, err := in.parseInput(script)
	if err == nil {
		names := in.env.Names()
		isPredeclared := func(name string) bool { return slices.Contains(names, name) }
		err = resolve.REPLChunk(file, in.variables.Has, isPredeclared, starlark.Universe.Has)
	}
	if err == nil {
		return nil
	}
	list, isList := errors.AsType[resolve.ErrorList](err)
	if !isList {
		return []*Error{in.describe(err)}
	}
	const most = 20 // each costs a search for a similar name
	var mistakes []*Error
	for _, one := range list[:min(len(list), most)] {
		mistakes = append(mistakes, in.describe(resolve.ErrorList{one}))
	}
	return mistakes
}
