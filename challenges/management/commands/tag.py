from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from time import monotonic, sleep
from typing import Any, Final

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from challenges.deals import service as deals
from challenges.models import Deal, Job
from games.errors import GameError
from games.shuffle import parse_seed_range
from games.variants import get_variant

_WINDOW: Final = 64  # jobs owed at once: every worker stays busy, and other bulk work gets its turn
_POLL_SECONDS: Final = 0.1
_SILENCE_SECONDS: Final = 60


class Command(BaseCommand):
    help = "Have the workers tag a range of seeds. Run it again to resume where it stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("variant")
        parser.add_argument("seeds", metavar="range", help="such as 1-5000")

    def handle(self, *args: Any, variant: str, seeds: str, **options: Any) -> None:
        try:
            key, wanted = get_variant(variant).key, parse_seed_range(seeds)
        except GameError as error:
            raise CommandError(error) from None
        if settings.EMBEDDED_WORKERS:
            self.stderr.write("Embedded: the jobs wait for the sweeps of `samedeal serve`.")
        verdicts: Counter[str] = Counter()
        with tqdm(total=len(wanted), unit="deal", disable=None) as progress:
            for verdict in self._verdicts(key, wanted):
                verdicts[verdict] += 1
                progress.update()
        counts = (f"{verdicts[name]} {name}" for name in ("winnable", "unwinnable", "unknown"))
        self.stdout.write(f"{key} {seeds}: {', '.join(counts)}")

    def _verdicts(self, variant: str, seeds: range) -> Iterator[str]:
        """Each seed's verdict as it comes in, keeping a window of the untagged ones queued."""
        waiting, owed = iter(seeds), set[int]()
        heard_at = monotonic()
        while (batch := list(islice(waiting, _WINDOW - len(owed)))) or owed:
            owed.update(batch)
            tagged = Deal.objects.filter(variant=variant, seed__in=owed).exclude(
                verdict__in=[Deal.Verdict.UNTAGGED, Deal.Verdict.PENDING]
            )
            for seed, verdict in tagged.values_list("seed", "verdict"):
                owed -= {seed}
                heard_at = monotonic()
                yield verdict
            for seed in sorted(owed.intersection(batch)):
                deals.request_tag(deals.stored(variant, seed), Job.Queue.BULK)
            if monotonic() - heard_at > _SILENCE_SECONDS:
                heard_at = monotonic()
                self.stderr.write("No deal has been tagged for a minute. Is a worker running?")
            if owed:
                sleep(_POLL_SECONDS)
