from challenges import hooks
from challenges.hints import analysis, reviews
from challenges.hints import service as hints
from challenges.models import Analysis, Job
from games.solver import Verdict

hooks.sweeping.register(analysis.forget_undecided)
hooks.tidying.register(hints.forget_old)
hooks.tidying.register(analysis.forget_old)


def _work_out(analysis_id: str) -> bool:
    for question in Analysis.objects.filter(pk=analysis_id, verdict=""):
        (hints if question.kind == Analysis.Kind.HINT else reviews).work_out(question)
    return True


def _give_up(analysis_id: str) -> None:
    analysis.answer(int(analysis_id), Verdict.UNKNOWN)


hooks.job_handlers[Job.Kind.ANALYSE] = hooks.JobHandler(_work_out, _give_up)
