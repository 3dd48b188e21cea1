package builtins

import (
	"fmt"
	"regexp"
	"strings"

	"go.starlark.net/starlark"
)

// This file answers an assignment to a field, which no value of hzsh's allows, with what to write in its place.

// SetField refuses, and points to replace.
func (d definition) SetField(name string, _ starlark.Value) error {
	return &unchangeable{noun: d.family().Name, field: name, paths: true}
}

// SetField refuses, and points to replace.
func (s stateValue) SetField(name string, _ starlark.Value) error {
	return &unchangeable{noun: "block state", field: name}
}

// SetField refuses, and points to how a world with another seed is made.
func (w worldValue) SetField(name string, _ starlark.Value) error {
	return fmt.Errorf("cannot assign to .%s of a world; make a new one, as in world = worlds.generate(12345) or world = world.fork(seed = 7)", name)
}

// unchangeable is the error for an assignment to a field of a value that has a replace method.
type unchangeable struct {
	noun, field string
	paths       bool // its replace takes paths
}

func (u *unchangeable) Error() string {
	return fmt.Sprintf("cannot assign to .%s, since this %s never changes; replace makes a changed copy", u.field, u.noun)
}

// fieldAssignment matches a line such as tree.trunk_placer.base_height = 7, with its variable,
// its path, the operator of a += or the like, and its value.
var fieldAssignment = regexp.MustCompile(`^\s*(\w+)\.((?:\w+(?:\[-?\d+\])*\.)*\w+)\s*(//|[-+*/]?)=\s*([^#;]*[^#;\s(\[{,])\s*$`)

// Advice implements interp.Advised, with the user's own statement rewritten if it is a plain one.
func (u *unchangeable) Advice(line string) string {
	match := fieldAssignment.FindStringSubmatch(line)
	if match == nil || !u.paths && match[2] != u.field {
		return fmt.Sprintf("x = x.replace(%s = ...)", u.field)
	}
	variable, path, operator, value := match[1], match[2], match[3], match[4]
	if operator != "" && strings.ContainsAny(value, " +-*/") {
		value = "(" + value + ")"
	}
	if operator != "" {
		value = variable + "." + path + " " + operator + " " + value
	}
	if strings.Contains(path, ".") {
		return fmt.Sprintf("%s = %s.replace({%q: %s})", variable, variable, path, value)
	}
	return fmt.Sprintf("%s = %s.replace(%s = %s)", variable, variable, path, value)
}
