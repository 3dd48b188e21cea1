package prompt

import (
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/stdlib"
	"hzsh/worldgen/resource"
)

// Scope is what completion asks of a session.
type Scope interface {
	Names() []string
	Lookup(name string) (starlark.Value, error)
	Class(name string) (bind.Topic, bool)
	IDs(hint string) []string
}

// Complete returns the unfinished word that ends input, and what it could
// become, in order. It reads variables and attributes, and calls nothing.
func Complete(session Scope, input string) (word string, candidates []string) {
	c := completer{session}
	tokens := scan(input)
	if len(tokens) == 0 {
		return "", session.Names()
	}
	last := tokens[len(tokens)-1]
	before := significant(tokens[:len(tokens)-1])
	switch last.kind {
	case openQuote:
		word, candidates = c.inString(before, last.text[1:])
	case name:
		word, candidates = last.text, c.afterCode(before, last.text)
	case mark, space:
		candidates = c.afterCode(significant(tokens), "")
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(s string) bool { return !strings.HasPrefix(s, word) })
	slices.Sort(candidates)
	return word, slices.Compact(candidates)
}

type completer struct{ session Scope }

// afterCode lists the attributes, keyword arguments or names that may follow tokens.
func (c completer) afterCode(tokens []token, word string) []string {
	if receiver, ok := cutLast(tokens, "."); ok {
		return c.resolve(receiver).attrNames()
	}
	var candidates []string
	if call, ok := openCall(tokens); ok && call.atArgument {
		for _, p := range call.unused(c.resolve(call.callee).topic().Params) {
			candidates = append(candidates, p.Name+"=")
		}
		// After one keyword argument, only others may follow.
		if len(candidates) > 0 && (word == "" || len(call.named) > 0) {
			return candidates
		}
	}
	if word != "" {
		candidates = append(candidates, keywords...)
	}
	return append(candidates, c.session.Names()...)
}

// inString lists the ids that fit a string, of which text has been typed.
func (c completer) inString(before []token, text string) (word string, candidates []string) {
	call, ok := openCall(before)
	if !ok {
		return "", nil
	}
	if _, isLoad := cutLast(call.callee, "load"); isLoad && call.position == 0 {
		return text, stdlib.Names()
	}
	// In a string of layers, the id is the part after the last separator.
	word = text[strings.LastIndexAny(text, ",*; ")+1:]
	for _, id := range c.session.IDs(call.current(c.resolve(call.callee).topic().Params).Hint) {
		short := resource.Short(id)
		// The default namespace is spelled out only for someone who has begun to.
		if strings.HasPrefix(short, word) {
			id = short
		} else if len(word) < len("minec") {
			continue
		}
		candidates = append(candidates, id)
	}
	return word, candidates
}

func cutLast(tokens []token, text string) (rest []token, ok bool) {
	if last := len(tokens) - 1; last >= 0 && tokens[last].text == text {
		return tokens[:last], true
	}
	return tokens, false
}

// subject is what an expression stands for: its value if that can be had
// without a call, or else its description, or else nothing.
type subject struct {
	value     starlark.Value
	described bind.Topic
}

func (s subject) topic() bind.Topic {
	if topic, ok := bind.TopicOf(s.value); ok {
		return topic
	}
	return s.described
}

func (s subject) attrNames() []string {
	if attrs, ok := s.value.(starlark.HasAttrs); ok {
		return attrs.AttrNames()
	}
	var names []string
	for _, member := range s.described.Members {
		names = append(names, member.ShortName())
	}
	return names
}

// resolve follows the chain of names, attributes and calls that ends tokens.
func (c completer) resolve(tokens []token) subject {
	if len(tokens) == 0 {
		return subject{}
	}
	rest, last := tokens[:len(tokens)-1], tokens[len(tokens)-1]
	switch {
	case last.kind == quoted:
		return subject{value: starlark.String("")}
	case last.text == ")":
		if call, ok := openCall(rest); ok {
			return c.resultOf(c.resolve(call.callee).topic())
		}
	case last.kind == name:
		if receiver, ok := cutLast(rest, "."); ok {
			return c.attr(c.resolve(receiver), last.text)
		}
		if assigned := c.resolve(lastAssignment(rest, last.text)); assigned.value != nil || assigned.described.Name != "" {
			return assigned
		}
		value, _ := c.session.Lookup(last.text) // nil if undefined
		return subject{value: value}
	}
	return subject{}
}

// lastAssignment returns tokens up to the end of the last finished line that sets a variable, so that
// a script can be completed before it has run. It returns nil unless the value is a chain that resolve follows.
func lastAssignment(tokens []token, variable string) []token {
	for i := len(tokens) - 2; i >= 0; i-- {
		if tokens[i].text != variable || tokens[i+1].text != "=" || i > 0 && tokens[i-1].text != "\n" {
			continue
		}
		depth := 0
		for end := i + 2; end < len(tokens); end++ {
			t := tokens[end]
			depth += nesting(t)
			switch {
			case depth == 0 && t.text == "\n":
				return tokens[:end]
			case depth <= 0 && t.kind != name && t.text != "." && t.text != ")" || slices.Contains(keywords, t.text):
				return nil
			}
		}
	}
	return nil
}

func (c completer) resultOf(topic bind.Topic) subject {
	class, _ := c.session.Class(topic.Returns)
	return subject{described: class}
}

func (c completer) attr(receiver subject, name string) subject {
	if attrs, ok := receiver.value.(starlark.HasAttrs); ok {
		if value, err := attrs.Attr(name); err == nil {
			return subject{value: value}
		}
	}
	for _, member := range receiver.described.Members {
		switch {
		case member.ShortName() != name:
		case member.Kind == bind.FuncTopic:
			return subject{described: member}
		default:
			return c.resultOf(member)
		}
	}
	return subject{}
}

// call is a call whose arguments are being typed.
type call struct {
	callee     []token  // everything before its parenthesis
	position   int      // the number of finished arguments without a keyword
	named      []string // the keywords of the finished arguments
	keyword    string   // that of the current argument, if any
	atArgument bool     // nothing of the current argument is typed yet
}

// openCall finds the innermost parenthesis that tokens leave open. A list or a
// dict within it counts as part of the current argument.
func openCall(tokens []token) (c call, ok bool) {
	depth := 0
	for i, t := range slices.Backward(tokens) {
		if depth += nesting(t); depth > 0 && t.text == "(" {
			c = call{callee: tokens[:i], atArgument: true}
			c.readArguments(tokens[i+1:])
			return c, true
		}
		depth = min(depth, 0)
	}
	return call{}, false
}

func (c *call) readArguments(tokens []token) {
	depth := 0
	for i, t := range tokens {
		depth += nesting(t)
		switch {
		case t.text == "\n":
		case t.text != "," || depth > 0:
			if c.atArgument && t.kind == name && i+1 < len(tokens) && tokens[i+1].text == "=" {
				c.keyword = t.text
			}
			c.atArgument = false
		case c.keyword == "":
			c.position, c.atArgument = c.position+1, true
		default:
			c.named, c.keyword, c.atArgument = append(c.named, c.keyword), "", true
		}
	}
}

// unused returns the params that c may still pass by keyword.
func (c call) unused(params []bind.Param) []bind.Param {
	var left []bind.Param
	for i, p := range params {
		if p.Named() && !slices.Contains(c.named, p.Name) && (p.Kind != bind.Positional || i >= c.position) {
			left = append(left, p)
		}
	}
	return left
}

// current returns the one of params that the current argument is for.
func (c call) current(params []bind.Param) bind.Param {
	for i, p := range params {
		byPosition := p.Kind == bind.Positional && i == c.position || p.Kind == bind.ExtraArgs && i <= c.position
		if p.Name == c.keyword || c.keyword == "" && byPosition {
			return p
		}
	}
	return bind.Param{}
}

// Abridge shortens a sorted list of candidates that would fill the screen. It
// cuts each after the next word, or else the next letter, in which they differ.
func Abridge(candidates []string, typed int) []string {
	const most = 80
	if len(candidates) <= most {
		return candidates
	}
	first, last := candidates[0], candidates[len(candidates)-1]
	for typed < len(first) && first[typed] == last[typed] {
		typed++
	}
	cutAll := func(keep func(ending string) int) []string {
		stems := make([]string, len(candidates))
		for i, candidate := range candidates {
			stems[i] = candidate[:typed+keep(candidate[typed:])]
		}
		return slices.Compact(stems)
	}
	stems := cutAll(func(ending string) int {
		if i := strings.IndexAny(ending, "_/:"); i >= 0 {
			return i + 1
		}
		return len(ending)
	})
	if len(stems) <= most {
		return stems
	}
	return cutAll(func(ending string) int {
		_, size := utf8.DecodeRuneInString(ending)
		return size
	})
}
