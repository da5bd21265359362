"""Work out the thresholds between the grades, for `QUARTILES` in a game's `habits.py`."""

from statistics import quantiles

from benchmarks.arguments import deals_parser
from benchmarks.difficulty.deals import winnable_openings
from games.difficulty.players import ease
from games.variants import VARIANTS


def main() -> None:
    options = deals_parser(__doc__, seeds="100001-100600").parse_args()
    for key in options.variants:
        variant = VARIANTS[key]
        openings = winnable_openings(variant, options.seeds, options.jobs)
        cuts = quantiles(ease(variant, opening) for opening in openings)
        print(f'"{key}": {tuple(round(cut, 3) for cut in cuts)},', flush=True)


if __name__ == "__main__":
    main()
