package prompt

import (
	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/manual"
	"hzsh/runtime/console"
)

// A Description is the help for a name in code that is being typed.
type Description struct {
	Signature string `json:"signature"`
	Summary   string `json:"summary"`
	Text      string `json:"text"` // all that help would print
}

// Describe returns the help for the name that ends input, or else for the call that
// input leaves open. Like Complete, it calls nothing.
func Describe(session Scope, input string, screen console.Screen) (d Description, found bool) {
	c := completer{session}
	tokens := significant(scan(input))
	var topic bind.Topic
	if len(tokens) > 0 && tokens[len(tokens)-1].kind == name {
		topic = c.resolve(tokens).topic()
	}
	if call, isOpen := openCall(tokens); isOpen && topic.Name == "" {
		topic = c.resolve(call.callee).topic()
	}
	if topic.Name == "" {
		return d, false
	}
	return Description{topic.Signature(), topic.Summary(), manual.Text(topic, screen)}, true
}

// Parameters returns a table of the parameters of the call that input leaves open, in which the
// current one is marked. It returns "" unless input ends where an argument or its value begins.
func Parameters(session Scope, input string, screen console.Screen) string {
	tokens := significant(scan(input))
	call, isOpen := openCall(tokens)
	if !isOpen {
		return ""
	}
	if _, atValue := cutLast(tokens, "="); !atValue && !call.atArgument {
		return ""
	}
	topic := completer{session}.resolve(call.callee).topic()
	if topic.Kind != bind.FuncTopic {
		return ""
	}
	current := call.current(topic.Params).Name
	if call.keyword == "" && len(call.named) > 0 {
		current = "" // only keywords may follow
	}
	return manual.Parameters(topic, current, screen)
}
