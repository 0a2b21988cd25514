package economy

import "errors"

var (
	ErrInvalid = errors.New("the order is not valid")
	ErrTooDear = errors.New("not enough gold")
)

type Line struct {
	Item     string `json:"item"`
	Quantity int64  `json:"quantity"`
}

func (w *World) cost(lines []Line) (int64, error) {
	if len(lines) == 0 {
		return 0, ErrInvalid
	}
	var total int64
	for _, line := range lines {
		price, sold := w.Prices[line.Item]
		if !sold || line.Quantity < 1 {
			return 0, ErrInvalid
		}
		total += price * line.Quantity
	}
	return total, nil
}

// Sell fills the whole order, or none of it.
func (w *World) Sell(p *Player, lines []Line) error {
	total, err := w.cost(lines)
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if total > p.gold {
		return ErrTooDear
	}
	p.gold -= total
	for _, line := range lines {
		p.items[line.Item] += line.Quantity
	}
	return nil
}
