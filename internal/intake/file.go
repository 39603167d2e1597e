package intake

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
)

// ReadFile is ReadText for a file that the user named. A missing one is apperr.NotFound.
func (l Limit) ReadFile(ctx context.Context, name string) ([]byte, error) {
	var text []byte
	file, err := os.Open(name)
	if err == nil {
		defer file.Close()
		text, err = l.ReadText(ctx, file, -1)
	}
	var failure *fs.PathError
	if !errors.As(err, &failure) {
		return text, err
	}
	code := apperr.Invalid
	if errors.Is(err, fs.ErrNotExist) {
		code = apperr.NotFound
	}
	return nil, apperr.New(code, "Cannot read "+strings.ToLower(l.What)+" "+apperr.Printable(name)+": "+failure.Err.Error(), l.Hint).Because(err)
}
