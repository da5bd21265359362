"""The account page, and django-allauth's views made aware of guests and limits."""

from typing import Any

from allauth.account import views
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.pages import forms
from accounts.pages.adapter import guest_of
from accounts.rest import limits
from accounts.rest.problems import Problem


class _Limited:
    """Counts each post against its address, and shows a service's refusal above a fresh form."""

    def post(self: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            limits.spend("sign_in", limits.address_of(request))
            return super().post(request, *args, **kwargs)  # type: ignore[misc]
        except Problem as problem:
            # Unbound, because showing a bound form would check the password after all.
            unbound = {"data": None, "files": None, "initial": request.POST.dict()}
            form = self.form_class(**self.get_form_kwargs() | unbound)
            context = self.get_context_data(form=form, problem=problem)
            response = self.render_to_response(context, status=problem.status)
            if problem.retry_after:
                response["Retry-After"] = problem.retry_after
            return response


class SignIn(_Limited, views.LoginView):  # type: ignore[misc]
    form_class = forms.SignInForm


class SignUp(_Limited, views.SignupView):  # type: ignore[misc]
    form_class = forms.SignUpForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and not guest_of(request):
            return redirect("account")
        return super().dispatch(request, *args, **kwargs)

    def get_initial(self) -> dict[str, str]:
        guest = guest_of(self.request)
        return {"username": guest.name} if guest else {}


class ChangePassword(_Limited, views.PasswordChangeView):  # type: ignore[misc]
    form_class = forms.ChangePasswordForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not request.user.is_authenticated or guest_of(request):
            return redirect("account")
        return super().dispatch(request, *args, **kwargs)


class ResetPassword(_Limited, views.PasswordResetView):  # type: ignore[misc]
    form_class = forms.ResetPasswordForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_CONFIGURED:
            return render(request, "account/password_reset_no_mail.html")
        return super().dispatch(request, *args, **kwargs)


class NewPassword(_Limited, views.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = forms.NewPasswordForm
    success_url = "/account/"

    def form_valid(self, form: forms.NewPasswordForm) -> HttpResponse:
        super().form_valid(form)  # which would go on to the card table, where no notice shows
        return redirect(self.success_url)

    def logout(self) -> None:
        # A guest stays, so that their games join the account when the new password signs it in.
        if not guest_of(self.request):
            super().logout()


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Send operators to the site's sign-in page, since the admin's own has no limit on guesses."""
    return redirect("/account/login/?next=/admin/")


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    """The player's own settings. Its forms post to the REST API."""
    return render(request, "account/overview.html", {"mail_configured": settings.MAIL_CONFIGURED})
