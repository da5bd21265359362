"""Challenges that have opened."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import RecordAdmin
from challenges.deals import secrecy
from challenges.models import Challenge


@admin.register(Challenge)
class ChallengeAdmin(RecordAdmin):
    editable = ("title", "listed")
    list_display = ("__str__", "kind", "status", "deal", "creator", "listed", "opens_at")
    list_filter = ("kind", "status", "listed")
    list_select_related = ("deal", "creator")
    search_fields = ("=public_id", "title")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        return Challenge.objects.exclude(pk__in=secrecy.secret_challenges()).order_by("-pk")
