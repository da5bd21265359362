from django.urls import path

from challenges.groups import api

urlpatterns = [
    path("groups/", api.GroupsView.as_view()),
    path("groups/<str:id>/", api.GroupView.as_view()),
    path("groups/<str:id>/invite/", api.NewInviteView.as_view()),
    path("groups/<str:id>/members/<str:player>/", api.MemberView.as_view()),
    path("groups/<str:id>/daily/<str:variant>/<str:day>/", api.GroupBoardView.as_view()),
    path("groups/<str:id>/weekly/<str:variant>/<str:day>/", api.GroupTableView.as_view()),
    path("invites/<str:invite>/", api.InviteView.as_view()),
]
