package codec

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hzsh/worldgen/jsontree"
)

// maxProblems bounds the problems kept for one definition.
const maxProblems = 1000

// A Decoder is one decoding in progress. It carries on past a mistake, so that
// all of them are reported together.
type Decoder struct {
	codec    Codec
	resource string
	problems Problems
	failures int // also counts problems that were repeats, or past maxProblems
	thrown   int // of the failures, those that no lenient field forgives

	path   []string       // segments such as ".size" and "[2]"
	object *jsontree.Node // what is being prepared
	parent *Def           // the definition being filled
	nodes  int
}

// Resolver returns the source of named things.
func (d *Decoder) Resolver() Resolver { return d.codec.Resolver }

// Scripted reports whether the rules for constructors apply; see Codec.ParseState.
func (d *Decoder) Scripted() bool { return d.codec.ParseState != nil }

// InFile reports whether what is being decoded is part of a pack's file.
func (d *Decoder) InFile() bool { return d.resource != "" }

// Reject reports that n is an invalid value.
func (d *Decoder) Reject(n *jsontree.Node, format string, args ...any) {
	d.report(n, InvalidValue, fmt.Sprintf(format, args...), "")
}

// Want reports that n is not what is wanted.
func (d *Decoder) Want(n *jsontree.Node, want string) {
	d.Reject(n, "got %s, want %s", describe(n), want)
}

// RejectField is for Prepare: it reports that the field named key is invalid.
func (d *Decoder) RejectField(key, format string, args ...any) {
	n := d.object.Get(key)
	if n == nil {
		n = d.object
	}
	d.At(key, func() { d.Reject(n, format, args...) })
}

// LimitField is RejectField for a value that the game takes, but that is past a
// limit of hzsh's own.
func (d *Decoder) LimitField(key, format string, args ...any) {
	d.At(key, func() { d.report(d.object.Get(key), OverLimit, fmt.Sprintf(format, args...), "") })
}

// ThrowField is RejectField where the game throws an exception, which gets past
// a lenient field.
func (d *Decoder) ThrowField(key, format string, args ...any) {
	d.thrown++
	d.RejectField(key, format, args...)
}

// Fail reports an error that the Resolver gave for the reference n. In Prepare,
// a nil n stands for the whole definition.
func (d *Decoder) Fail(n *jsontree.Node, err error) {
	if problems, ok := errors.AsType[Problems](err); ok {
		for _, p := range problems {
			d.add(p)
		}
	} else if p, ok := errors.AsType[*Problem](err); ok {
		d.reportProblem(n, *p)
	} else {
		d.report(n, InvalidValue, err.Error(), "")
	}
}

// Warn reports something odd about n that the game would accept.
func (d *Decoder) Warn(n *jsontree.Node, code Code, message, fix string) {
	d.WarnOf(n, Problem{Code: code, Message: message, Fix: fix})
}

// WarnOf is Warn for a whole problem, which is given the place of n.
func (d *Decoder) WarnOf(n *jsontree.Node, p Problem) {
	if d.codec.Warn != nil {
		d.codec.Warn(d.locate(n, p))
	}
}

// At runs decode with key added to the path that problems carry.
func (d *Decoder) At(key string, decode func()) { d.within("."+key, decode) }

// Valid runs decode and reports whether it found no problem.
func (d *Decoder) Valid(decode func()) bool {
	before := d.failures
	decode()
	return d.failures == before
}

// Parses reports whether decode would find no problem, and keeps none.
func (d *Decoder) Parses(decode func()) bool {
	problems, failures, warn := d.problems, d.failures, d.codec.Warn
	d.codec.Warn = nil
	ok := d.Valid(decode)
	d.problems, d.failures, d.codec.Warn = problems, failures, warn
	return ok
}

// forgiven reports whether decode would fail in a way that a lenient field covers.
func (d *Decoder) forgiven(decode func()) bool {
	thrown := d.thrown
	return !d.Parses(decode) && d.thrown == thrown
}

func (d *Decoder) atIndex(i int, decode func()) { d.within("["+strconv.Itoa(i)+"]", decode) }

func (d *Decoder) within(segment string, decode func()) {
	if len(d.problems) >= maxProblems {
		d.failures++ // nothing more would be reported, and suggestions are slow
		return
	}
	d.path = append(d.path, segment)
	decode()
	d.path = d.path[:len(d.path)-1]
}

func (d *Decoder) report(n *jsontree.Node, code Code, message, fix string) {
	d.reportProblem(n, Problem{Code: code, Message: message, Fix: fix})
}

func (d *Decoder) reportProblem(n *jsontree.Node, p Problem) {
	if len(d.problems) >= maxProblems {
		d.failures++
		return
	}
	d.add(d.locate(n, p))
}

func (d *Decoder) add(p *Problem) {
	d.failures++
	if len(d.problems) < maxProblems && !slices.Contains(d.problems, p) {
		d.problems = append(d.problems, p)
	}
}

// locate returns a copy of p that is about the node n.
func (d *Decoder) locate(n *jsontree.Node, p Problem) *Problem {
	if n == nil {
		n = d.object
	}
	p.Resource = d.resource
	if n != nil && n.Place.Known() {
		// An upgrade may have moved the node, so the path is the file's own.
		p.Place, p.Path = n.Place, n.Place.Path()
	} else {
		p.Place = jsontree.Place{}
		p.Path = strings.TrimPrefix(strings.Join(d.path, ""), ".")
	}
	return &p
}

func (d *Decoder) result(def Definition) (Definition, error) {
	if len(d.problems) > 0 {
		return nil, d.problems
	}
	return def, nil
}

// describe names n for the "got" half of a message.
func describe(n *jsontree.Node) string {
	if !n.Is(jsontree.Embedded) {
		return n.Describe()
	}
	if def, ok := n.Value.(Definition); ok {
		return "the " + def.Meta().typ.Family.Name + " " + def.Meta().Title()
	}
	return fmt.Sprint(n.Value)
}
