package interp

import "go.starlark.net/resolve"

// Mistakes returns what is wrong with a script before any of it runs, given the variables of Eval:
// the first fault of syntax, or else each undefined name and misplaced statement.
func (in *Interpreter) Mistakes(script Script) []*Error {
	file, err := in.parse(script)
	if err != nil {
		return []*Error{in.describe(err)}
	}
	const most = 20 // each costs a search for a similar name
	faults := in.resolveInput(file)
	var mistakes []*Error
	for _, fault := range faults[:min(len(faults), most)] {
		mistakes = append(mistakes, in.describe(resolve.ErrorList{fault}))
	}
	return mistakes
}
