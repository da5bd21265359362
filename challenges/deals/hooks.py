from challenges import hooks
from challenges.deals import pool, tagging
from challenges.models import Job
from games.variants import VARIANTS


@hooks.sweeping.register
def top_up_pools() -> None:
    for variant in VARIANTS:
        pool.top_up(variant)


def _tag(deal_id: str) -> bool:
    tagging.tag(int(deal_id))
    return True


def _find_final_par(deal_id: str) -> bool:
    tagging.find_final_par(int(deal_id))
    return True


hooks.job_handlers |= {
    Job.Kind.FILL: hooks.JobHandler(pool.fill),
    Job.Kind.TAG: hooks.JobHandler(_tag, lambda deal_id: tagging.give_up_tagging(int(deal_id))),
    Job.Kind.PAR: hooks.JobHandler(_find_final_par, give_up=lambda deal_id: None),
}
