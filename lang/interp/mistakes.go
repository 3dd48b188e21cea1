package interp

import (
	"errors"

	"go.starlark.net/resolve"
)

// Mistakes returns what Eval would find wrong with a script before it ran any of it:
// the first fault of syntax, or else each undefined name and misplaced statement.
func (in *Interpreter) Mistakes(script Script) []*Error {
	file, err := in.parseInput(script)
	if err == nil {
		_, err = in.resolveInput(file, in.variables)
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
