"""The site's pages."""

from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import TemplateView

from accounts.pages.views import admin_sign_in
from frontend.views import (
    decks,
    groups,
    images,
    leaderboards,
    manifest,
    months,
    play,
    players,
    races,
    replay,
    rules,
    tournaments,
)

urlpatterns: list[URLPattern | URLResolver] = [
    path("", play.today, name="today"),
    path("daily/<variant>/", play.daily, name="daily"),
    path("daily/<variant>/<day>/", play.daily, name="daily"),
    path("c/<slug:challenge_id>/", play.challenge, name="challenge"),
    path("play/<variant>/<seed>/", play.free_play, name="play"),
    path("play/<variant>/<seed>/solution/", replay.solution, name="solution"),
    path("replay/<slug:attempt_id>/", replay.replay, name="replay"),
    path("service-worker.js", play.service_worker),
    path(
        "c/<slug:challenge_id>/leaderboard/",
        leaderboards.of_challenge,
        name="challenge-leaderboard",
    ),
    path("play/<variant>/<seed>/leaderboard/", leaderboards.of_deal, name="deal-leaderboard"),
    path("play/<variant>/<seed>/preview.png", images.preview, name="preview"),
    path("play/<variant>/sealed.png", images.preview, name="preview"),
    path("qr.svg", images.qr_code, name="qr-code"),
    path("archive/", months.archive, name="archive"),
    path("archive/<variant>/<month>/", months.archive, name="archive"),
    path("monthly/", months.monthly, name="monthly"),
    path("monthly/<variant>/<month>/", months.monthly, name="monthly"),
    path("deal/", decks.bring, name="deal"),
    path("challenges/", players.challenges, name="challenges"),
    path("profile/", players.own_profile, name="profile"),
    path("players/<slug:player_id>/", players.profile, name="player"),
    path("groups/", groups.index, name="groups"),
    path("g/<slug:group_id>/", groups.group, name="group"),
    path("g/<slug:group_id>/<variant>/<day>/", groups.group, name="group"),
    path("join/<slug:invite>/", groups.invitation, name="invitation"),
    path("races/", races.index, name="races"),
    path("r/<slug:race_id>/", races.race, name="race"),
    path("tournaments/", tournaments.index, name="tournaments"),
    path("t/<slug:tournament_id>/", tournaments.tournament, name="tournament"),
    path("account/", include("accounts.pages.urls")),
    path("admin/login/", admin_sign_in),
    path("rules/", rules.index, name="rules"),
    path("rules/<variant>/", rules.game, name="rules"),
    path("api/docs/", TemplateView.as_view(template_name="api_docs.html"), name="api-docs"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
]
