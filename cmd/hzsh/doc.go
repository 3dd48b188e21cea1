package main

import (
	"hzsh/lang/builtins"
	"hzsh/lang/repl"
)

type docCmd struct {
	Name string `arg:"" optional:"" help:"A module, function, type or member, such as math.sin. Without one, all are listed."`
	noGameFlag
}

func (c *docCmd) Run(a *app) error {
	text, err := builtins.NewSession(builtins.Config{Stdout: a.stdout}).Help(c.Name)
	if err != nil {
		return err
	}
	return repl.Page(a.stdout, text)
}
