package reference

import (
	"context"

	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/explain"
)

// Explain says how one element came by its value. It serves `glcheck why`, and is no part of the stable API.
func (p *Plan) Explain(ctx context.Context, question *account.Question) (*account.Account, error) {
	return explain.Explain(ctx, p.steps, question)
}
