"""Tournaments, to look at. Their organisers change them."""

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from accounts.admin import RecordAdmin
from challenges.models import Entrant, Tournament


@admin.register(Tournament)
class TournamentAdmin(RecordAdmin):
    list_display = ("name", "organiser", "entry", "approved", "cancelled", "created_at")
    list_select_related = ("organiser",)
    search_fields = ("=public_id", "name", "organiser__name")

    def has_change_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        approved = Count("entrants", filter=Q(entrants__status=Entrant.Status.APPROVED))
        return Tournament.objects.annotate(approved=approved).order_by("-pk")

    @admin.display(description="approved entrants")
    def approved(self, tournament: Tournament) -> int:
        return int(vars(tournament)["approved"])
