package prototype

import (
	"io"
	"regexp"
)

// jobLog breaks up what the runner of Actions would take for a command, since the model's words are printed too.
// Each write must begin a line.
type jobLog struct{ io.Writer }

func (l jobLog) Write(text []byte) (int, error) {
	_, err := l.Writer.Write(regexp.MustCompile(`(?m)(^[\s\pZ]*:)(:)|(##)(\[)`).ReplaceAll(text, []byte("$1$3 $2$4")))
	return len(text), err
}
